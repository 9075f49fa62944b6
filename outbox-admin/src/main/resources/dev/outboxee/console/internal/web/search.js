// Deliveries by any condition, and the erasure of a key or a tenant.
import { get, post } from './api.js';
import { bulkActions } from './bulk.js';
import { action, ask } from './dialog.js';
import { badge, clip, el, eventLink, field, form, go, heading, href, pager, plural, table, time } from './dom.js';

const STATUSES = ['pending', 'blocked', 'delivering', 'failed', 'dead_letter', 'delivered', 'discarded'];

function filters(filter) {
  const text = (label, name, placeholder) => field(label, el('input', { name, value: filter[name], placeholder }));
  const moment = (label, name) => field(label, el('input', {
    name, type: 'datetime-local', value: filter[name] && new Date(filter[name]).toLocaleString('sv').slice(0, 16),
  }));
  const submitted = values => go(href('search', Object.fromEntries(Object.entries(values).map(([name, value]) =>
    [name, value && ['since', 'until'].includes(name) ? new Date(value).toISOString() : value.trim()]))));
  return form('.card.filters', submitted,
    text('Key', 'key'), text('Tenant', 'tenant'), text('Topic', 'topic', 'order.*'), text('Destination', 'destination'),
    field('Status', el('select', { name: 'status' }, el('option', { value: '' }, 'any'),
      STATUSES.map(status => el('option', { value: status, selected: status === filter.status }, status.replace('_', ' '))))),
    text('Event id', 'eventId'), text('Error contains', 'error'), moment('Fired from', 'since'), moment('Fired before', 'until'),
    filter.errorGroup && text('Error group', 'errorGroup'),
    el('button.primary', {}, 'Search'));
}

const erase = ({ key, tenant }) => ask({
  title: 'Erase stored events?',
  text: 'Payloads, headers and errors are erased for good, archived ones too, and open deliveries are discarded. '
    + 'Leave the key empty for all of a tenant’s events, or the tenant for events that have none.',
  fields: [field('Key', el('input', { name: 'key', value: key })), field('Tenant', el('input', { name: 'tenant', value: tenant }))],
  verb: 'Erase',
  final: true,
  async run(values) {
    const scope = { reason: values.reason, key: values.key || undefined, tenant: values.tenant || undefined };
    const { changed } = await post(scope.key ? 'erasures/key' : 'erasures/tenant', scope);
    return `Erased ${plural(changed, 'event')}.`;
  },
});

export async function search(values) {
  const { after, ...filter } = values;
  const page = await get('deliveries', values).catch(error => ({ error }));
  return [
    heading('Search', page.items?.length ? bulkActions(filter) : el('span.end'), action('Erase…', () => erase(filter), true)),
    filters(filter),
    page.error ? el('p.card', { role: 'alert' }, page.error.message) : table({
      Event: found => eventLink(found.eventId),
      Fired: found => time(found.createdAt),
      Topic: found => clip(found.topic),
      Key: found => [clip(found.key), found.tenant && el('span.soft', {}, clip(found.tenant))],
      Destination: found => clip(found.destination),
      Status: found => [badge(found.status), found.erased && [' ', badge('erased')]],
      Attempts: found => found.attempts,
      'Last error': found => found.status !== 'delivered' && clip(found.lastError?.replace(/^(\w+\.)+\w+: /, '')),
    }, page.items, 'No delivery matches.'),
    pager('search', values, page),
  ];
}
