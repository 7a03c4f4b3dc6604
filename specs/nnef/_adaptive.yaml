# The exporter writes a window and a stride of size // output_size, or a reduction for an output of 1.
include: _export.yaml
features:
  adaptive: true
  pooled: not all(outputs == 1)
  window: sizes // max(outputs, 1)
requires:
  empty-output:
    holds: not adaptive or all(outputs != 0)
    words: no output size is 0
    message: "export: "
    note: An output size of 0 is refused at export.
  unbatched:
    holds: batched or not pooled or window[0] == 1
    words: the input has a batch axis
    message: "load: "
    note: Without a batch axis, tract takes the first pooled axis for the channels, and refuses it at load.
differences:
  uneven-shape:
    kind: shape
    when: adaptive and all(window > 0) and any(sizes // window != outputs)
    words: the remainder of an input size by its output size is at least their quotient
    note: Windows of size // output_size run to the end of the input, so 10 to 4 gives 5 outputs, without a warning.
  uneven-values:
    kind: values
    when: adaptive and all(window > 0) and any(sizes % outputs != 0)
    words: an output size does not divide its input size
    note: Windows of size // output_size replace PyTorch's overlapping ones, so 7 to 3 gives other values, without a warning.
    imprecise: The values agree if the elements that are moved or left out happen not to matter.
  enlarging:
    kind: crash
    when: adaptive and any(window == 0) and (batched or window[0] == 1)
    words: an output size is above its input size
    note: An output larger than the input exports with a stride of 0, and tract aborts the process.
  unbatched-crash:
    kind: crash
    only: "*1d"
    when: not batched and pooled and window[0] == 1
    words: the input has no batch axis, and is less than twice as long as the output
    note: Without a batch axis no axis is left to pool, and tract aborts the process.
