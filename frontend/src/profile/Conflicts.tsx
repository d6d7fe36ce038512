import { useRead } from "../api/queries";
import type { Notice as Told } from "../notices/notice";
import { Notice } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { counted } from "../ui/words";

/** A fact on which the sources disagree prints as before until it is settled. */
export function OpenConflicts() {
  const count = useRead("get_profile", {}).data?.review_required.length;
  return (
    !!count && (
      <Notice
        tone="warn"
        action={
          <a className="button" href={hrefOf("profile")}>
            Settle
          </a>
        }
      >
        Your sources disagree on {counted(count, "fact")}. Until you settle that, documents keep the earlier value.
      </Notice>
    )
  );
}

export const withoutConflicts = (warnings: Told[]) =>
  warnings.filter((text) => !text.message.includes("review_required"));
