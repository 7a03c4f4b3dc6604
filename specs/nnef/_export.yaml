# A message starts with the stage that refused: export, load or run. The notes name it too.
requires:
  exportable-dtype:
    holds: dtype not in ('bfloat16', 'uint32', 'uint64')
    words: the input is not bfloat16, uint32 or uint64
    message: "export: KeyError"
    note: bfloat16, uint32 and uint64 are refused at export.
