extends: nowhere
