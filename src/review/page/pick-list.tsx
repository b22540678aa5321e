import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { usePage } from './context.js';
import { Button } from './controls.js';

const PAGE_SIZE = 200;

interface Props<Item> {
  items: readonly Item[];
  chosen: Item | undefined;
  onChoose(item: Item): void;
  children(item: Item): ComponentChildren;
}

/** The left column of a tab: a list from which one item is shown in full. */
export function PickList<Item extends { id: string }>({ items, chosen, onChoose, children }: Props<Item>): JSX.Element {
  const { words } = usePage();
  const [asked, setAsked] = useState(PAGE_SIZE);
  const list = useRef<HTMLUListElement>(null);
  const place = chosen ? items.indexOf(chosen) : -1;
  const shown = Math.max(asked, place + 1);
  useLayoutEffect(() => void scrollTo(0, 0), [chosen?.id]);
  useLayoutEffect(() => void list.current?.children[place]?.scrollIntoView({ block: 'nearest' }), [place]);
  return (
    <ul class="pick-list" ref={list}>
      {items.slice(0, shown).map((item) => (
        <li key={item.id}>
          <Button data-id={item.id} aria-current={item === chosen} onClick={() => onChoose(item)}>
            {children(item)}
          </Button>
        </li>
      ))}
      {items.length > shown && (
        <li>
          <Button onClick={() => setAsked(shown + PAGE_SIZE)}>{words.showMore}</Button>
        </li>
      )}
    </ul>
  );
}
