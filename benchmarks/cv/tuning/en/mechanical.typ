#set page(paper: "us-letter", margin: 0.7in)
#set text(font: "New Computer Modern", size: 10pt)
#show heading: it => block(above: 14pt, below: 8pt, stack(spacing: 4pt, text(fill: rgb("#26428b"), it.body), line(length: 100%, stroke: 0.6pt)))
#text(22pt, weight: "bold", fill: rgb("#26428b"))[Noah Brandvold]

Denver, CO | +1 (303) 555-0122 | nbrandvold\@example.net | example.com/in/nbrandvold

== Education
*Colorado School of Mines*, B.S., Mechanical Engineering #h(1fr) Aug 2019 --- May 2023
- GPA 3.6, Dean's List for five semesters

== Engineering Experience
*Mechanical Design Engineer*, Front Range Robotics -- Boulder, CO #h(1fr) Jun 2023 --- Present
- Designed a sealed gearbox for an orchard robot, cutting part count by 35% and unit cost by \$210
- Released 120 production drawings and resolved first-article issues with four machine shops
- Ran vibration and ingress tests on three prototype generations

*Product Development Co-op*, Altura Cycles -- Golden, CO #h(1fr) Jan 2022 --- Aug 2022
- Built a fatigue rig that tests two carbon frames at once
- Correlated finite element results with strain gauge readings to within 6%

*Engineering Intern*, Clear Creek Water Works -- Arvada, CO #h(1fr) Jun 2021 --- Aug 2021
- Surveyed 18 pump stations and ranked them for replacement

== Extracurricular Activities
*Suspension Lead*, Student Off-Road Racing Team #h(1fr) Sep 2020 --- May 2023
- Led six students in designing a front suspension that survived a four-hour endurance race

== Skills
- *CAD and analysis*: SolidWorks, ANSYS, GD&T, MATLAB
- *Fabrication*: CNC milling, TIG welding, 3D printing
