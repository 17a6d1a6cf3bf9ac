# Ask about each throw, until Yuki types stop.
