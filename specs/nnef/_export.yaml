requires: {}
