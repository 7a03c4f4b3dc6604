features:
  tract_pixel: min(floor(f32(nearest_position / f32(factors if size is None else outputs / sizes))), sizes - 1)
differences:
  neighbouring-pixel:
    kind: values
    when: mode in ('nearest', 'nearest-exact')
    where: any(tract_pixel != pixel)
    as_if: {pixels: tract_pixel, dtype: "'float32' if dtype == 'float64' else None"}
    words: a nearest sample falls on the line between two pixels
    note: A sample on the line between two pixels can take the other one, as tract divides by the scale where PyTorch multiplies.
    imprecise: The two pixels can be equal.
