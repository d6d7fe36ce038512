#set page(paper:"us-letter",margin:0.7in)
#set text(size:11pt)
#show heading: h => block(above:14pt,below:8pt,stack(spacing:4pt,text(fill:rgb("#26428b"),weight:"regular",smallcaps(h.body)),line(length:100%,stroke:0.6pt)))
#text(22pt,fill:rgb("#26428b"))[*Simone Tremblay-Roy*]

she/her | +1 (514) 555-0138 | Ottawa, ON | simone.tr\@example.net
== Work Experience
*Firmware Engineer II* #h(1fr) Sep 2023 – Present \
Boréal Semiconductor #h(1fr) _Ottawa, ON_
- Maintain the Bluetooth stack and bootloader for a family of hearing aid chips
- Lowered sleep current by 22% by reworking clock gating

*Firmware Engineer* #h(1fr) Jun 2021 – Sep 2023 \
Boréal Semiconductor #h(1fr) _Ottawa, ON_
- Wrote drivers and a hardware-in-the-loop rig that runs 800 tests nightly

*Embedded Systems Co-op* #h(1fr) Jan – Apr 2020 \
Voltaic Transit #h(1fr) _Montréal, QC_
- Built a CAN bus logger for electric buses
- Traced an intermittent charger fault to a grounding error

== Projects
*Maintainer*, inkclock (example.net/inkclock) #h(1fr) 2022 – Present
- Open hardware e-paper clock that runs a year on one cell
== Education
*McGill University* #h(1fr) Montréal, QC \
_Bachelor of Engineering, Electrical_ #h(1fr) _2016 – 2021_
== Skills
- *Programming*: C, Rust, Python, Verilog
- *Embedded*: Zephyr, FreeRTOS, BLE, KiCad
- *Spoken*: French, English
