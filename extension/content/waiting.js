/** Waiting that an `AbortSignal` can cancel. */

const POLL_MS = 50;

/**
 * @template Value
 * @param {() => Value | null | false} condition
 * @param {AbortSignal} signal
 * @returns {Promise<Value>}
 */
export async function until(condition, signal) {
  for (;;) {
    signal.throwIfAborted();
    const value = condition();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export function pause(milliseconds, signal) {
  const due = performance.now() + milliseconds;
  return until(() => performance.now() >= due, signal);
}
