name: trucha-dsl validate
description: Check goose-game boards, mark each mistake at its line, and say what changed in play.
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
  base:
    description: A commit or branch. If given, the job's summary says what has changed in play since then.
    default: ""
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
    - name: Say what changed in play
      if: inputs.base != ''
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        BOARDS: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        MESSAGES: ${{ inputs.lang }}
      run: |
        # The first push of a branch has nothing before it.
        if [[ "$BASE" =~ ^0+$ ]]; then exit 0; fi
        if ! git rev-parse --verify --quiet --end-of-options "$BASE^{commit}" > /dev/null; then
          fetch=(git fetch --quiet --no-tags)
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then fetch+=(--depth=1); fi
          if ! "${fetch[@]}" -- origin "$BASE"; then
            echo "::warning::base could not be fetched, so nothing was compared"
            exit 0
          fi
          BASE=FETCH_HEAD
        fi
        arguments=(--base "$BASE" --format markdown --lang "$MESSAGES" --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$BOARDS"
        # Status 1 is a board that does not load, which the next step reports.
        PYTHONPATH="$RUNNER_TEMP/trucha-dsl" "$PYTHON" -P -m trucha_dsl diff "${arguments[@]}" >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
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
