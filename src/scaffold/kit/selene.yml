# The globals that rules have beyond those of Luau.
base: luau
globals:
  rules:
    any: true
  phases:
    any: true
  settings:
    any: true
  kinds:
    any: true
  scoring:
    any: true
  wrap:
    args:
      - type: string
      - type: function
  replace:
    args:
      - type: string
      - type: function
  require:
    args:
      - type: string
