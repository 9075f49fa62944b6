// Replays or discards all that a filter matches: a count first, then progress from the audit log.
import { get, post, user } from './api.js';
import { action, ask, notify } from './dialog.js';
import { el, plural } from './dom.js';

const deliveries = count => plural(count, 'delivery', 'deliveries');

async function bulk(remedy, filter) {
  const { count } = await get('deliveries/count', filter);
  if (!count) return notify('Nothing matches any more.');
  const verb = remedy === 'replay' ? 'Replay' : 'Discard';
  const progress = el('progress', { max: count, value: 0, 'aria-label': 'Progress' });
  ask({
    title: `${verb} ${deliveries(count)}?`,
    text: remedy === 'replay'
      ? 'Each is tried again in its old place in its key’s order. Erased events are left out.'
      : 'They will never be delivered, and the events behind them go on.',
    fields: [progress],
    verb: `${verb} ${deliveries(count)}`,
    final: remedy === 'discard',
    async run({ reason }) {
      const watch = setInterval(async () => {
        const { items } = await get('audit', { limit: 20 }).catch(() => ({ items: [] }));
        const own = items.find(entry => !entry.finished && entry.actor === user.name && entry.action === remedy);
        if (own) progress.value = own.affected;
      }, 400);
      try {
        const { changed } = await post(`deliveries/${remedy}`, { ...filter, expected: count, reason });
        return `${verb}ed ${deliveries(changed)}.`;
      } finally {
        clearInterval(watch);
      }
    },
  });
}

export const replayable = status => ['dead_letter', 'failed'].includes(status);

export const discardable = status => replayable(status) || ['pending', 'blocked'].includes(status);

export const bulkActions = filter => el('div.buttons.end', {},
  replayable(filter.status) && action('Replay all', () => bulk('replay', filter)),
  discardable(filter.status) && action('Discard all', () => bulk('discard', filter), true));
