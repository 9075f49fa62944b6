// One event: its payload, and each delivery's timeline and remedies.
import { get, post } from './api.js';
import { auditTable } from './audit.js';
import { discardable, replayable } from './bulk.js';
import { action, ask } from './dialog.js';
import { badge, el, eventLink, field, go, heading, href, number, plural, time } from './dom.js';

function remedies(event, { destination, status }) {
  const send = async (remedy, values, done) => {
    const result = await post(`events/${event.id}/deliveries/${encodeURIComponent(destination)}/${remedy}`, values);
    if (result.eventId) go(href(`events/${result.eventId}`));
    return result.changed ? done : 'Nothing changed: the delivery had already moved on.';
  };
  const verb = status === 'failed' ? 'Retry now' : 'Replay';
  return el('div.buttons.end', {},
    !event.erasedAt && replayable(status) && action(verb, () => ask({
      title: `${verb} to ${destination}?`,
      text: 'It is tried again in its old place in its key’s order.',
      verb,
      run: values => send('replay', values, 'Replayed.'),
    })),
    !event.erasedAt && status === 'dead_letter' && action('Edit and replay', () => ask({
      title: `Edit and replay to ${destination}`,
      text: 'The edit is a new event in this one’s place, and the original is kept. A mask that you leave as it is keeps its value.',
      fields: [field('Payload', el('textarea', { name: 'payload', rows: 14, spellcheck: 'false', required: true }, event.payload))],
      verb: 'Replay the edit',
      run: values => send('edit', values, 'Replayed the edit.'),
    })),
    discardable(status) && action('Discard', () => ask({
      title: `Discard for ${destination}?`,
      text: 'It will never be delivered there, and the events behind it go on.',
      verb: 'Discard',
      final: true,
      run: values => send('discard', values, 'Discarded.'),
    }), true));
}

const step = (tone, title, at, note) => el(`li${tone}`, {}, el('b', {}, title), time(at), note && el('code', {}, note));

const linked = sentence => sentence.split(/([0-9a-f]{8}-[0-9a-f-]{27})/).map((part, i) => (i % 2 ? eventLink(part) : part));

function timeline(event, { delivery, why, blocks, followers, failures }) {
  const { destination, status } = delivery;
  return el('section.card', { 'aria-label': destination },
    el('div.row', {}, el('h2', {}, destination), badge(status), remedies(event, delivery)),
    !['delivered', 'discarded'].includes(status) && el('p.why', {}, linked(why)),
    el('ol.steps', {},
      step('', 'Fired', event.createdAt),
      failures.map(failure => step('.bad', `Attempt ${failure.attempt} failed`, failure.at, failure.error)),
      status === 'delivered' && step('.good', 'Delivered', delivery.lastAttemptAt, delivery.receipt),
      status === 'discarded' && step('', 'Discarded', delivery.discardedAt ?? delivery.lastAttemptAt, delivery.receipt && linked(delivery.receipt)),
      delivery.nextAttemptAt && step('', 'Next attempt', delivery.nextAttemptAt)),
    blocks > 0 && [
      el('h3', {}, `Holds up ${plural(blocks, 'later event')} of this key`),
      el('ol.followers', {}, followers.map(follower => el('li', {}, eventLink(follower.eventId), ` ${follower.topic}`))),
      blocks > followers.length && el('span.soft', {}, `and ${number(blocks - followers.length)} more`),
    ]);
}

export async function event(values, id) {
  const found = await get(`events/${encodeURIComponent(id)}`);
  const link = name => found[name] && (found[name] === '[masked]' ? found[name] : el('a', { href: href('search', { [name]: found[name] }) }, found[name]));
  const facts = [
    ['Id', el('code', {}, found.id)], ['Key', link('key')], ['Tenant', link('tenant')], ['Fired', time(found.createdAt)],
    ['Version', found.schemaVersion], ['Edit of', eventLink(found.editOf)], ['Erased', time(found.erasedAt)],
    ['Trace', found.traceparent && el('code', {}, found.traceparent.split('-')[1])], ...Object.entries(found.headers),
  ];
  return [
    heading(found.topic, found.erasedAt && badge('erased')),
    el('div.split', {},
      el('div.stack', {},
        found.timelines.map(one => timeline(found, one)),
        !found.timelines.length && el('div.card', {}, el('p.empty', {}, 'This event has no deliveries: change data capture publishes it.'))),
      el('section.card', { 'aria-label': 'Event' },
        el('h2', {}, 'Event'),
        el('dl', {}, facts.filter(([, value]) => value).map(([name, value]) => [el('dt', {}, name), el('dd', {}, value)])),
        el('pre', { tabindex: 0, 'aria-label': 'Payload' }, found.payload))),
    found.audit.length > 0 && auditTable(found.audit),
  ];
}
