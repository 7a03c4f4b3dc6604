op: grid_sample
mappings:
  - source: torch.nn.functional.grid_sample
    target: torch.nn.functional.grid_sample
include: [_export.yaml, _single_precision.yaml, _cubic.yaml]
features:
  sampled: true
  reflected: where((padding_mode == 'reflection') & (abs(coordinate) < 2 ** 20), abs(coordinate), 0)
  span: sum(sizes + reflected)
  near_non_finite: nearby_largest > 3.4e38
  other_pixel: >-
    mode == 'nearest' and any(abs(padded_coordinate % 1 - 0.5) < 2 ** -22 * (reflected + sizes))
    and (abs(got) <= f32(nearby_largest) or not isfinite(got) and near_non_finite)
  moved_to_edge: mode == 'bicubic' and padding_mode == 'border' and any(coordinate != padded_coordinate)
differences:
  tricubic:
    source_versions: '>=2.15'
    kind: crash
    when: tricubic and not (invalid or empty) and 0 not in outputs
    words: mode is 'bicubic' and the input is 5-D
    note: Bicubic sampling of a volume makes tract abort the process.
  bicubic-border:
    kind: values
    when: mode == 'bicubic' and padding_mode == 'border'
    where: >-
      any(abs(grid_value) > 1)
      and any((coordinate != padded_coordinate) & (coordinate > -1) & (coordinate < sizes) & (sizes > 1))
    words: a bicubic sample with border padding lies just outside the input
    note: A bicubic sample just past the edge is moved onto the edge pixel, where PyTorch pads each of its taps.
    imprecise: The values agree where the pixels at the edge are equal.
  reflected-tie:
    kind: values
    when: mode == 'nearest' and padding_mode == 'reflection'
    where: any((abs(grid_value) > 1) & (round(coordinate) != coordinate) & (abs(padded_coordinate % 1 - 0.5) < 1e-6 * abs(coordinate)))
    words: a reflected sample lies halfway between two pixels
    note: A sample halfway between two pixels is rounded before it is reflected, so it can take the other pixel.
    imprecise: Half of these ties go the same way.
  far-reflection-value:
    kind: values
    when: padding_mode == 'reflection' and some(abs(grid) * max(sizes) > 2 ** 20)
    where: any(isfinite(grid_value) & (abs(coordinate) > 2 ** 20))
    words: reflection padding meets a coordinate a million pixels or more away
    note: A very distant coordinate is reflected to another pixel, or gives 0.
    imprecise: The wrong pixel can be PyTorch's.
  undefined-coordinate:
    kind: values
    when: some(not isfinite(grid))
    where: any(isnan(grid_value) | isinf(grid_value))
    words: a coordinate is NaN or infinite
    note: A coordinate that is NaN or infinite samples another place than in PyTorch, or gives NaN.
    imprecise: Both sides give 0, or the same edge pixel, for some of these coordinates.
  far-reflection-crash:
    kind: crash
    when: padding_mode == 'reflection' and not empty and some(grid > 2 ** 32 or (mode == 'bicubic' and grid == -inf))
    words: reflection padding meets a coordinate that is above 4e9 or infinite
    note: Reflecting a coordinate above 4e9, or in bicubic mode -inf, makes tract abort the process.
    imprecise: It survives on an axis of one pixel with align_corners, and for some sizes.
  reflected-neighbour:
    kind: values
    when: mode == 'bilinear' and padding_mode == 'reflection' and corners and (has_nan or has_inf or largest > 3.4e38)
    where: isnan(got) and near_non_finite and any((padded_coordinate == sizes - 1) & (sizes > 1))
    words: with reflection and {align_corners}, a sample lies on the last pixel, and the one before is not finite
    note: The neighbour past the end is reflected onto the pixel before, which gives NaN although its weight is 0.
    imprecise: PyTorch often gives NaN there too, from another neighbour.
  not-finite-neighbour:
    kind: values
    when: mode != 'nearest'
    where: isnan(got) and (window_nans + window_infs > 0 or moved_to_edge and near_non_finite)
    words: a pixel beside the sample is NaN or infinite
    note: A neighbour that is not finite is multiplied by a weight of 0, which gives NaN.
    imprecise: PyTorch often gives NaN there too.
