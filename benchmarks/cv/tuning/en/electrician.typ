#set page(paper: "us-letter", margin: 1in)
#show raw: set text(font: "Liberation Mono", size: 10.5pt)
```
                            WALTER KOWALCZYK
                            418 Alder Street
                             Erie, PA 16507
                             (814) 555-0147


OBJECTIVE

  To obtain a maintenance electrician position in an industrial plant.

EMPLOYMENT

  5/2016 - present   Presque Isle Electric Co., Erie, PA
                     Foreman
                     * Supervise crews of up to eight on school and
                       factory jobs.
                     * Lay out conduit runs, order material and meet
                       inspectors.

  10/2009 - 4/2016   Lakeland Plastics, Meadville, PA
                     Maintenance Electrician
                     * Repaired motors, drives and controls on 26
                       molding presses.
                     * Started a yearly thermal survey of all
                       switchgear.

  6/2004 - 9/2009    Dombrowski & Sons, Erie, PA
                     Apprentice Electrician
                     * Wired houses and small shops under a master
                       electrician.

TRAINING AND EDUCATION

  2004               Lake Shore Trades Institute, Erie, PA
                     Diploma, Electrical Technology

SKILLS

  Motor controls, PLC troubleshooting, Conduit bending, Blueprint
  reading, Lockout/tagout

LICENSES

  Journeyman electrician, OSHA 30, aerial lift

References furnished on request.
```
