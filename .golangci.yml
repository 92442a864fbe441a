version: "2"

run:
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable: [depguard, errorlint, nolintlint, revive, unconvert]
  disable: [govet] # .ci/run has go vet as a step

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true

    depguard:
      rules:
        raknet:
          files: ["**/internal/samp/raknet/**", "!$test"]
          deny:
            - { pkg: knight/internal/samp/protocol, desc: the transport knows nothing of the game }
            - { pkg: knight/rpc, desc: the transport knows nothing of custom RPC }
        protocol:
          files: ["**/internal/samp/protocol/**", "!$test"]
          deny:
            - { pkg: knight/internal/samp/raknet, desc: message layouts know no transport }
            - { pkg: knight/rpc, desc: message layouts know nothing of custom RPC }
        rpc:
          files: ["${config-path}/rpc/**", "!$test"]
          deny:
            - { pkg: knight/internal/samp/raknet, desc: custom RPC knows no transport }
            - { pkg: knight/internal/samp/protocol, desc: custom RPC knows no message layouts }
        goja:
          files: ["$all", "!${config-path}/scripting/**"]
          deny:
            - { pkg: github.com/dop251/goja, desc: only scripting knows JavaScript }
        engine:
          files: ["${config-path}/engine/**", "**/internal/world/**", "!$test"]
          deny:
            - { pkg: knight/scripting, desc: the engine and the world know no JavaScript }
            - { pkg: knight/client, desc: the server does not depend on the bot }
        scripting:
          files: ["${config-path}/scripting/**", "!${config-path}/scripting/testrunner/**", "!$test"]
          deny:
            - { pkg: knight/client, desc: the server does not depend on the bot }

  exclusions:
    presets: [std-error-handling]
    rules:
      # Go names there are the script names: GetPlayerIp, WEAPON_FIST, playerid.
      - path: ^scripting/internal/api/
        linters: [revive]
        text: "^(var-naming|time-naming|error-naming):|stutters"
      # The wrapper uses playerid to find an entity of his, and is the only caller.
      - path: ^scripting/internal/api/
        linters: [revive]
        text: "^(unused-parameter: parameter 'playerid'|unexported-return:)"
