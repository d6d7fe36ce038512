#set page(paper:"us-letter",margin:2cm)
#set text(font:"Lato",size:10pt,lang:"fr",hyphenate:false)
#grid(columns:(1fr,auto),text(21pt,weight:"bold")[Marc-Olivier Thibodeau, CRHA],align(right)[845, avenue des Érables-Rouges \ Québec (Québec) G1R 2L4 \ 418 555-0164 \ mo.thibodeau\@example.com])
#line(length:100%,stroke:.5pt+gray)
#grid(columns:(3.7cm,1fr),gutter:8pt,text(9pt,weight:"bold",fill:rgb("#1d6a72"),upper[Sommaire]),[
Dix ans d’expérience en milieu syndiqué, dans les secteurs manufacturier, coopératif et du transport. Reconnu pour son écoute et sa rigueur.
])
#line(length:100%,stroke:.5pt+gray)
#grid(columns:(3.7cm,1fr),gutter:8pt,text(9pt,weight:"bold",fill:rgb("#1d6a72"),upper[Expérience de travail]),[
*Conseiller principal en ressources humaines* #h(1fr) 2021 à ce jour \
Coopérative Cap-Boréal, Québec (Québec)
- Conseiller 25 gestionnaires en matière de relations de travail
- Participer à la négociation de deux conventions collectives
- Piloter l’exercice de maintien de l’équité salariale

*Conseiller en dotation* #h(1fr) 2017 à 2021 \
Aciers Beaurivage inc., Lévis (Québec)
- Pourvoir environ 120 postes de production par année
- Implanter un programme d’accueil des travailleurs étrangers

*Technicien en paie et avantages sociaux* #h(1fr) 2014 à 2017 \
Autocars du Fjord ltée, Saguenay (Québec)
- Traiter la paie de 300 employés et administrer les assurances collectives

])
#line(length:100%,stroke:.5pt+gray)
#grid(columns:(3.7cm,1fr),gutter:8pt,text(9pt,weight:"bold",fill:rgb("#1d6a72"),upper[Études]),[
*Baccalauréat en relations industrielles* #h(1fr) 2014 \
Université Laval, Québec

*DEC en sciences humaines* #h(1fr) 2011 \
Cégep de Chicoutimi, Saguenay

])
#line(length:100%,stroke:.5pt+gray)
#grid(columns:(3.7cm,1fr),gutter:8pt,text(9pt,weight:"bold",fill:rgb("#1d6a72"),upper[Champs de compétence]),[
Relations de travail • Recrutement • Rémunération • Santé et sécurité • Workday • Suite Office
])
#line(length:100%,stroke:.5pt+gray)
#grid(columns:(3.7cm,1fr),gutter:8pt,text(9pt,weight:"bold",fill:rgb("#1d6a72"),upper[Langues]),[
Français (langue maternelle), Anglais (avancé)
])
#line(length:100%,stroke:.5pt+gray)
#grid(columns:(3.7cm,1fr),gutter:8pt,text(9pt,weight:"bold",fill:rgb("#1d6a72"),upper[Bénévolat]),[
*Entraîneur de hockey mineur* #h(1fr) 2019 à 2023 \
Loisirs du Plateau-Vert
])

