op: adaptive_max_pool2d
mappings:
  - source: torch.nn.AdaptiveMaxPool2d
    target: aclnnAdaptiveMaxPool2d
    note: &note >-
      Documented, not measured. The input and both outputs may be non-contiguous. A null argument gives
      161001 (ACLNN_ERR_PARAM_NULLPTR), and a failed internal check 561103 (ACLNN_ERR_INNER_NULLPTR).
      The page marks four of six products as supported; the copy that this spec follows lacks their names.
  - source: torch.nn.functional.adaptive_max_pool2d
    target: aclnnAdaptiveMaxPool2d
    note: *note
parameters:
  output_size:
    to: outputSize
    value: list(output_size) if is_sequence(output_size) and len(output_size) != 2 else list(outputs)
    note: Always two integers. Write the input's own size for None.
  return_indices:
    dropped: true
    note: The indices are always written.
adds:
  outputOut:
    value: (*shape[:-2], *outputs)
    note: A tensor of this shape and the input's dtype, which you allocate. Any other gives 161002.
  indicesOut:
    value: (*shape[:-2], *outputs)
    note: An int64 tensor of the same shape, which you allocate. Any other gives 161002.
  format:
    value: "'NCL' if rank == 3 else 'NCHW'"
    note: >-
      The aclFormat of the tensors. NHWC is accepted too, and puts the channels last in the input and in
      both outputs. Any other format gives 161002.
requires:
  input-dtype:
    holds: dtype in ('float32', 'float16', 'bfloat16', 'float64')
    words: the input is float32, float16, bfloat16 or float64
    code: 161002
    note: The input must be float32, float16, bfloat16 or float64, as on PyTorch's CPU.
  input-rank:
    holds: rank in (3, 4)
    words: the input has 3 or 4 dimensions
    code: 161002
    note: The input must have 3 or 4 dimensions.
  empty-axis:
    holds: 0 not in shape[1:]
    words: every axis after the first has elements
    code: 161002
    note: Only the first axis of the input may be empty.
  output-length:
    holds: not is_sequence(output_size) or len(output_size) == 2
    words: output_size has two entries
    code: 161002
    note: outputSize must have two entries.
  negative-output:
    holds: not any(where(is_none(asked), 1, asked) < 0)
    words: no output size is negative
    code: 161002
    note: An output size cannot be negative.
  zero-output:
    holds: not any(where(is_none(asked), 1, asked) == 0)
    words: no output size is 0
    code: 161002
    note: >-
      An output size of 0 is refused according to the page's table of errors. The page contradicts itself:
      its table of parameters allows 0.
