import { useRead } from "../api/queries";
import { Notice } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { counted } from "../ui/words";

/** Where the sources disagree, no change of the profile reaches a document. */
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
        Your sources disagree on {counted(count, "fact")}, so documents keep to the last settled profile.
      </Notice>
    )
  );
}

export const withoutConflicts = (warnings: string[]) => warnings.filter((text) => !text.includes("review_required"));
