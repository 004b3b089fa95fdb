name: trucha-dsl validate
description: Check goose-game boards, and mark each mistake at its line.
inputs:
  path:
    description: The files or folders to check, one on each line. The wildcards *, ? and ** work.
    default: boards
  strict:
    description: Fail on warnings too (true or false).
    default: "false"
  lang:
    description: The language of the messages (en or es).
    default: en
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install trucha-dsl
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: '"$PYTHON" -m pip install --quiet --upgrade --target "$RUNNER_TEMP/trucha-dsl" "$GITHUB_ACTION_PATH"'
    - name: Validate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        BOARDS: ${{ inputs.path }}
        STRICT: ${{ inputs.strict }}
        MESSAGES: ${{ inputs.lang }}
      run: |
        arguments=(--format github --lang "$MESSAGES")
        case "$STRICT" in
          true | True | TRUE) arguments+=(--strict) ;;
          false | False | FALSE) ;;
          *) echo "::error::strict must be true or false"; exit 2 ;;
        esac
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$BOARDS"
        PYTHONPATH="$RUNNER_TEMP/trucha-dsl" "$PYTHON" -P -m trucha_dsl validate "${arguments[@]}"
