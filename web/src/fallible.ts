// Runs something that may throw, where the reason does not matter.

export function orElse<Value>(fallback: Value, use: () => Value): Value {
  try {
    return use();
  } catch {
    return fallback;
  }
}

/** Whether `act` ran without throwing. */
export function succeeds(act: () => void): boolean {
  return orElse(false, () => {
    act();
    return true;
  });
}
