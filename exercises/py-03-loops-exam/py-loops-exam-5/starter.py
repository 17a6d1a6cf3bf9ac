# Ask for weights, until a lorry does not fit.
