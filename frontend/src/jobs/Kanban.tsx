import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, useState, type DragEvent, type KeyboardEvent } from "react";
import { canEdit } from "../api/identity";
import { Icon } from "../ui/Icon";
import { hrefOf } from "../ui/route";
import { dayOf } from "../ui/words";
import type { Grouped } from "./arranging/filtering";
import type { Place } from "./arranging/useManualOrder";
import { ScoreMark } from "./Cell";
import { Choice } from "./editors/Choice";
import { setStatus } from "./columns";
import { titleOf, useStatuses, type Job } from "./model";

/** A card that is lifted, and where it would land among a lane's other cards. */
interface Lifted {
  job: Job;
  status: string;
  index: number;
}

const CARD_HEIGHT = 104;
const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Kanban({ lanes, place }: { lanes: Grouped[]; place?: Place }) {
  const known = useStatuses();
  const [lifted, lift] = useState<Lifted | null>(null);
  const [said, say] = useState("");
  const jobsIn = (status: string) => lanes.find((lane) => lane.label === status)?.jobs ?? [];
  const statuses = known.map((status) => status.name);
  const othersIn = (status: string, job: Job) => jobsIn(status).filter((other) => other.key !== job.key);

  function drop({ job, status, index }: Lifted) {
    if (status !== job.status) setStatus(job.tracker_path, status);
    place?.(job, othersIn(status, job), index);
    lift(null);
    say(`Moved ${titleOf(job)} to ${status}.`);
  }
  function press(event: KeyboardEvent, job: Job) {
    const step = STEPS[event.key];
    if (event.key === " " || event.key === "Enter") {
      if (lifted) {
        drop(lifted);
        setTimeout(() => document.getElementById(`card ${job.key}`)?.focus(), 50);
      } else {
        lift({ job, status: job.status, index: jobsIn(job.status).indexOf(job) });
        say(`Lifted ${titleOf(job)}. Move it with the arrow keys, and drop it with the space bar.`);
      }
    } else if (lifted && step) {
      const status = statuses[statuses.indexOf(lifted.status) + step[0]] ?? lifted.status;
      const index = Math.max(0, Math.min(othersIn(status, job).length, lifted.index + step[1]));
      lift({ job, status, index });
      say(`${status}, place ${index + 1}.`);
    } else if (event.key === "Escape") lift(null);
    else return;
    event.preventDefault();
  }

  return (
    <div className="kanban" tabIndex={canEdit ? undefined : 0}>
      <p className="unseen" aria-live="assertive">
        {said}
      </p>
      {lanes.map(({ label: status, jobs }) => (
        <Lane key={status} {...{ status, statuses, lifted, lift, drop, press, jobs }} />
      ))}
    </div>
  );
}

interface LaneProps {
  status: string;
  statuses: string[];
  jobs: Job[];
  lifted: Lifted | null;
  lift: (lifted: Lifted | null) => void;
  drop: (lifted: Lifted) => void;
  press: (event: KeyboardEvent, job: Job) => void;
}

function Lane({ status, statuses, jobs, lifted, lift, drop, press }: LaneProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: jobs.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => CARD_HEIGHT,
    overscan: 4,
  });
  const own = lifted ? jobs.findIndex((job) => job.key === lifted.job.key) : -1;
  const isTarget = lifted?.status === status;
  useEffect(
    () => void (isTarget && scroller.current?.scrollIntoView({ block: "nearest", inline: "nearest" })),
    [isTarget],
  );

  function landing(event: DragEvent, { job }: Lifted): Lifted {
    const top = (scroller.current?.getBoundingClientRect().top ?? 0) - (scroller.current?.scrollTop ?? 0);
    const gap = Math.max(0, Math.min(jobs.length, Math.round((event.clientY - top) / CARD_HEIGHT)));
    return { job, status, index: gap - Number(own >= 0 && gap > own) };
  }

  return (
    <section
      className={`lane ${isTarget ? "target" : ""} ${jobs.length ? "" : "bare"}`}
      aria-label={status}
      onDragOver={(event) => {
        if (!lifted || !(statuses.includes(status) || own >= 0)) return;
        event.preventDefault();
        const next = landing(event, lifted);
        if (!isTarget || next.index !== lifted.index) lift(next);
      }}
      onDrop={(event) => lifted && drop(landing(event, lifted))}
    >
      <h2>
        {status} <span className="muted">{jobs.length.toLocaleString("en")}</span>
      </h2>
      <div className="cards" ref={scroller}>
        <div className="lines" style={{ height: list.getTotalSize() + 4 }}>
          {isTarget && (
            <div
              className="landing"
              style={{ top: (lifted.index + Number(own >= 0 && lifted.index > own)) * CARD_HEIGHT }}
            />
          )}
          {list.getVirtualItems().map(({ index, start }) => {
            const job = jobs[index] as Job;
            return (
              <article
                key={job.tracker_path}
                className={`job-card ${index === own ? "lifted" : ""}`}
                style={{ top: start + 4 }}
                draggable={canEdit}
                onDragStart={(event) => {
                  event.dataTransfer.setData("application/x-tailor", job.key);
                  lift({ job, status, index });
                }}
                onDragEnd={() => lift(null)}
              >
                <div className="row tight">
                  <a className="cut grow" draggable={false} href={hrefOf("job", { path: job.tracker_path })}>
                    {titleOf(job)}
                  </a>
                  {canEdit && (
                    <span
                      role="button"
                      tabIndex={0}
                      id={`card ${job.key}`}
                      className="grip"
                      aria-label={`Move ${titleOf(job)}`}
                      aria-pressed={index === own}
                      title="Drag, or lift it with the space bar"
                      onKeyDown={(event) => press(event, job)}
                      onBlur={() => lifted?.job.key === job.key && lift(null)}
                    >
                      <Icon name="grip" />
                    </span>
                  )}
                </div>
                <div className="cut muted">{[job.company, job.location].filter(Boolean).join(" · ") || "\u00a0"}</div>
                <div className="row tight between">
                  <ScoreMark {...job} />
                  {job.next_action_date && !job.terminal && <small>Due {dayOf(job.next_action_date)}</small>}
                  {canEdit && (
                    <Choice
                      className="for-touch"
                      label="Status"
                      value={status}
                      of={statuses}
                      save={(chosen) => setStatus(job.tracker_path, chosen)}
                    />
                  )}
                </div>
              </article>
            );
          })}
        </div>
      </div>
    </section>
  );
}
