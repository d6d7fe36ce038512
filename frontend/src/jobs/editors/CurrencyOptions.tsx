import { Options } from "../../ui/Form";
import { ALL_CURRENCIES } from "../pay";

const NAMES = new Intl.DisplayNames("en", { type: "currency" });
const COMMON = ["USD", "EUR", "GBP", "CAD", "AUD", "CHF"];

/** Every currency, with the `first` and the common ones on top. */
export function CurrencyOptions({ first }: { first: (string | null | undefined)[] }) {
  const codes = new Set([...first, ...COMMON, ...ALL_CURRENCIES].flatMap((code) => code || []));
  return <Options of={[...codes]} name={(code) => `${code} · ${NAMES.of(code)}`} />;
}
