include: _adaptive.yaml
oracle: adaptive_max_pool
domain:
  return_indices:
    usual: default, True
    picks_kernel: true
features:
  # The dtype cannot hold every index of a plane.
  rounded_index: dims < 3 and half and prod(sizes) > (2049 if dtype == 'float16' else 257)
faults:
  torch-rounded-index:
    versions: '<2.11'
    kind: [indices, ties, gradient]
    when: rounded_index
    words: a plane has more elements than float16 or bfloat16 can count
    note: Before 2.11, PyTorch rounds each index to the input's dtype, and the gradient follows it.
  torch-rounded-index-crash:
    versions: '<2.11'
    kind: crash
    phase: backward
    alone: true
    when: rounded_index
    words: a plane has more elements than float16 or bfloat16 can count
    note: Before 2.11, PyTorch rounds an index past the end of the input, writes there, and can kill the process.
