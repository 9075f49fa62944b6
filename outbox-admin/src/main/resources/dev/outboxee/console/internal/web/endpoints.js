// Webhook endpoints: the configured ones, and then those registered at run time.
import { get } from './api.js';
import { backlog, controls, state } from './destination.js';
import { clip, el, form, go, heading, href, number, pager, table } from './dom.js';

export async function endpoints(values) {
  const [page, overview] = await Promise.all([get('endpoints', values), values.after ? { destinations: [] } : get('overview')]);
  const configured = overview.destinations.map(trend => trend.destination)
    .filter(({ kind, name }) => kind === 'webhook' && !name.endsWith('*') && name.toLowerCase().includes((values.text ?? '').toLowerCase()));
  return [
    heading('Webhooks', form('.end', ({ text }) => go(href('endpoints', { text: text.trim() })),
      el('input', { name: 'text', type: 'search', value: values.text, placeholder: 'Name or tenant', 'aria-label': 'Name or tenant' }))),
    table({
      Endpoint: endpoint => [el('a', { href: href('search', { destination: endpoint.name }) }, endpoint.name), el('span.soft', {}, clip(endpoint.address))],
      Tenant: endpoint => clip(endpoint.tenant) ?? el('span.soft', {}, 'all'),
      Topics: endpoint => clip(endpoint.topics.join(', ')),
      State: state,
      Backlog: endpoint => number(backlog(endpoint.depth)),
      'Dead letters': endpoint => number(endpoint.depth.deadLetters),
      '': controls,
    }, [...configured, ...page.items], 'No webhook endpoint matches.'),
    pager('endpoints', values, page),
  ];
}
