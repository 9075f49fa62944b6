// Dead letters, grouped by error.
import { get } from './api.js';
import { bulkActions } from './bulk.js';
import { clip, el, heading, href, number, table, time } from './dom.js';

export async function deadLetters() {
  const { items } = await get('dead-letters');
  const filter = group => ({ status: 'dead_letter', destination: group.destination, errorGroup: group.id });
  return [
    heading('Dead letters', el('span.soft', {}, 'Grouped by error. Each holds up its key until it is replayed or discarded.')),
    table({
      Count: group => el('a', { href: href('search', filter(group)) }, el('b', {}, number(group.count))),
      Destination: group => clip(group.destination),
      'Error of the newest': group => el('a', { href: href('search', filter(group)) }, el('code.wrap', {}, group.error.slice(0, 300))),
      'Last died': group => time(group.newest),
      '': group => bulkActions(filter(group)),
    }, items, 'There are no dead letters.'),
  ];
}
