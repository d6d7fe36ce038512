#set page(paper:"us-letter",margin:2.2cm,footer:context text(8pt,fill:gray)[Marc-André Thibodeau #h(1fr) #counter(page).display("1 / 1",both:true)])
#set text(font:"Lato",size:10.5pt,lang:"fr")
#set par(leading:0.75em)
#set list(marker:[–])
#let part(label,body)=block(above:1.6em,stroke:(top:0.5pt+gray),inset:(top:10pt),grid(columns:(3.5cm,1fr),gutter:5mm,text(9pt,weight:"bold",tracking:0.8pt,fill:navy,upper(label)),body))
#text(23pt,fill:navy)[Marc-André Thibodeau, ing.]

1480, avenue des Érables, Québec (Québec) G1R 2N4 \
Cellulaire : (418) 555-0147 #h(1em) Courriel : ma.thibodeau\@example.net
#part[Sommaire][Ingénieur civil comptant treize années d’expérience en travaux publics. Reconnu pour livrer dans les délais des chantiers réalisés sans fermeture complète de la circulation.]
#part[Expérience de travail][
#grid(columns:(1fr,auto),gutter:8mm,[*Chargé de projets principal, ouvrages d’art et infrastructures municipales* \ Constructions Boréalys inc., Québec (Québec)],[2019 à aujourd’hui])
- Diriger des chantiers de réfection de ponts d’une valeur de 5 à 30 millions de dollars
- Négocier les ordres de changement avec les donneurs d’ouvrage
- Superviser trois surintendants et deux stagiaires
- Assurer le respect du programme de prévention
#v(6pt)
#grid(columns:(1fr,auto),gutter:8mm,[*Ingénieur de chantier* \ Groupe Lavergne-Côté, Lévis (Québec)],[2014 à 2019])
- Planifier les travaux d’aqueduc, d’égout et de voirie
- Préparer les décomptes mensuels et suivre les coûts
- Coordonner les sous-traitants et les fournisseurs
#v(6pt)
#grid(columns:(1fr,auto),gutter:8mm,[*Estimateur* \ Excavations du Fjord ltée, Saguenay (Québec)],[2012 à 2014])
- Relever les quantités et monter une quarantaine de soumissions par année
- Visiter les sites avant le dépôt des offres
#v(6pt)
#grid(columns:(1fr,auto),gutter:8mm,[*Technicien en laboratoire* \ Géosol Nordique, Rimouski (Québec)],[2007 à 2008])
- Réaliser les essais de compaction et de résistance du béton
#v(6pt)]
#part[Scolarité][
*Baccalauréat en génie civil* #h(1fr) 2012 \
Université Laval, Québec

*DEC en technologie du génie civil* #h(1fr) 2007 \
Cégep de Rimouski
]
#part[Compétences][
- MS Project
- Primavera P6
- AutoCAD Civil 3D
- Estimation des coûts
- Gestion contractuelle
]
#part[Langues][Français : langue maternelle \
Anglais : avancé]
#part[Associations][Membre de l’Ordre des ingénieurs du Québec depuis 2014]
#part[Références][Fournies sur demande]
