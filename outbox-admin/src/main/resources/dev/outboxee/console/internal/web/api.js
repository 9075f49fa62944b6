// Calls of the REST API, and who makes them.

async function send(path, options) {
  // A page that was opened with a password in its address may not use that address as a base.
  const response = await fetch(new URL(`api/${path}`, location.origin + location.pathname), options);
  if (response.ok && response.headers.get('Content-Type')?.startsWith('application/json')) return response.json();
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}. Reload the page to log in again.`);
}

export const query = values => new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();

export const get = (path, values = {}) => send(`${path}?${query(values)}`);

export const post = (path, body) =>
  send(path, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) });

export const user = await get('me');
