// Who did what, when and why.
import { get } from './api.js';
import { badge, el, eventLink, heading, number, pager, table, time } from './dom.js';

export const auditTable = entries => table({
  When: entry => time(entry.at),
  Who: entry => entry.actor,
  Action: entry => [badge(entry.action, 'plain'), !entry.finished && [' ', badge('unfinished', 'warn')]],
  Destination: entry => entry.destination,
  Event: entry => eventLink(entry.eventId),
  Detail: entry => el('span.wrap', {}, entry.detail),
  Changed: entry => entry.affected > 0 && number(entry.affected),
  Reason: entry => el('span.wrap', {}, entry.reason),
}, entries, 'Nobody has changed anything yet.');

export async function audit(values) {
  const page = await get('audit', values);
  return [heading('Audit log'), auditTable(page.items), pager('audit', values, page)];
}
