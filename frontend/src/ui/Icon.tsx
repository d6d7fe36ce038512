import type { ButtonHTMLAttributes } from "react";

const PATHS = {
  add: "M8 3v10M3 8h10",
  back: "M10 3 5 8l5 5",
  check: "m3 8.5 3.5 3.5L13 4.5",
  close: "m4 4 8 8M12 4l-8 8",
  down: "m4 6 4 4 4-4",
  edit: "m3 13 .7-3L11 2.7 13.3 5 6 12.3z",
  grip: "M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01",
  link: "M9 3h4v4M13 3 7.5 8.5M11 10v3H3V5h3",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  more: "M3.5 8h.01M8 8h.01M12.5 8h.01",
  person: "M8 7.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5M3.5 13.5a4.5 3.5 0 0 1 9 0",
  pin: "M8 10.5V14M4 10.5h8L10 7.5v-5H6v5z",
  remove: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  up: "m4 10 4-4 4 4",
  upload: "M8 10.5V2.5M5 5.5l3-3 3 3M3 10.5v3h10v-3",
};
type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className={`icon ${name}`} viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}

type Props = { icon: IconName; label: string } & ButtonHTMLAttributes<HTMLButtonElement>;

export function IconButton({ icon, label, className = "", ...rest }: Props) {
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
