# No worker: the operator needs the CANN toolkit and an Ascend device, so its verdicts come from its page.
title: Ascend CANN
about: The contract of aclnnAdaptiveMaxPool2d, from the vendor's page.
device: Ascend
backward: false
language: c++
