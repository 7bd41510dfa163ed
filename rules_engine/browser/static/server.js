// Asking the server, which decides everything.

export class Unreachable extends Error {}
/** The game had moved on, so the request changed nothing. */
export class OutOfStep extends Error {}

const PATIENCE = 30000;

async function ask(path, options) {
  let response, answer;
  try {
    response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE) });
    // The join code was renewed, or the server has forgotten this device. Its page says what to do.
    if (response.status === 401) location.reload();
    answer = await response.json();
  } catch {
    throw new Unreachable();
  }
  if (response.ok) return answer;
  if (response.status === 401) throw new Unreachable();
  throw response.status === 409 ? new OutOfStep(answer.error) : new Error(answer.error);
}

export const get = (path) => ask(path, {});

export function post(path, fields) {
  const headers = { "Content-Type": "application/json" };
  return ask(path, { method: "POST", headers, body: JSON.stringify(fields) });
}
