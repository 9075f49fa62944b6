// A destination's state, and the buttons that change it.
import { post } from './api.js';
import { action, ask } from './dialog.js';
import { badge, el, field } from './dom.js';

export const backlog = depth => depth.pending + depth.delivering + depth.failed + depth.blocked;

export function state(destination) {
  const badges = [
    destination.paused && badge('paused', 'warn'),
    destination.pausedUntil && badge(`waits until ${new Date(destination.pausedUntil).toLocaleTimeString('sv')}`, 'warn'),
    destination.throttle && badge(`throttled to ${destination.throttle}`, 'warn'),
    !destination.served && destination.kind !== 'cdc' && badge(destination.kind === 'unrouted' ? 'no subscriber' : 'no live node', 'bad'),
  ].filter(Boolean);
  return el('span.buttons', {}, badges.length ? badges : badge('active', 'good'));
}

export function controls({ name, kind, paused, pausedUntil, throttle }) {
  const control = (verb, done, text, more = {}) => action(verb, () => ask({
    title: `${verb} ${name}?`,
    text,
    verb,
    ...more,
    run: values => post(`destinations/${encodeURIComponent(name)}/${verb.toLowerCase()}`, values).then(() => `${done} ${name}.`),
  }), more.final);
  const rate = () => field('Rate, such as 100/s or 5/10m; none lifts it', el('input', { name: 'rate', required: true, value: throttle }));
  return el('div.buttons.end', {},
    kind !== 'cdc' && [
      (paused || pausedUntil) && control('Resume', 'Resumed', 'Every node delivers to it again.'),
      !paused && control('Pause', 'Paused', 'No node delivers to it until it is resumed. Its backlog is kept.'),
      control('Throttle', 'Set the rate of', 'The limit holds across the cluster until it is lifted.', { fields: [rate()] }),
    ],
    control('Retire', 'Retired', 'It gets no more events, and its backlog is discarded.', { final: true }));
}
