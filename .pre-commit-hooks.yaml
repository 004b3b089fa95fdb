- id: trucha-dsl-validate
  name: validate goose-game boards
  description: Check board files with trucha-dsl.
  entry: trucha-dsl validate
  language: python
  # Every YAML file outside hidden folders. Narrow it with `files:` if the repository holds other YAML.
  files: \.ya?ml$
  exclude: (^|/)\.
  require_serial: true
