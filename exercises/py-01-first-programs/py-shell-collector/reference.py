print(({{start}} - {{lost}}) * 3)
