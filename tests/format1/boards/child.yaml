extends: actions.yaml
with: [rich]
name: A child
language: pt-BR
layout: spiral
squares:
  well: wait until another passes
  "8": null
  33: goto toad_hall
  toad_hall: {at: 36}
rules: {crowd: null}
options:
  exact: {description: It replaces the parent's., change: {dice: 2d3}}
