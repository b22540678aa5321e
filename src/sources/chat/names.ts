import { derivedId } from '../../model/ids.js';
import { counter } from '../../model/remembering.js';
import { QUARTER_HOUR, toWallClock } from '../../model/zone.js';
import { type Chat, DISCORD, type Message, TELEGRAM } from './chat.js';

export const wordsIn = ({ opening, text }: Message): string =>
  (opening ?? text ?? '').normalize('NFC').replace(/\s+/g, '');

/** Of a message with no id. Not by its author's name, which changes with her contacts and from one device to another. */
export function nameOf({ platform, family }: Chat, message: Message, shift = 0): string {
  const { time, zone } = message.at;
  const wallClock = zone === undefined ? time : toWallClock(time, zone);
  return derivedId(family.prefix, platform, wallClock + shift, message.tool ? 'bot' : 'person', wordsIn(message));
}

/** Gives each message an id that every export which holds it gives it too. */
export function namer(chat: Chat): (message: Message) => string {
  const { family } = chat;
  const count = counter();
  return (message) => {
    const { id, at } = message;
    if (family === DISCORD && id) return derivedId(family.prefix, id);
    // Each large group numbers its messages anew. No zone moves a time within its quarter of an hour.
    if (family === TELEGRAM && id) return derivedId(family.prefix, id, at.time % QUARTER_HOUR);
    const name = nameOf(chat, message);
    const earlier = count(name);
    return earlier === 0 ? name : derivedId(family.prefix, name, earlier);
  };
}
