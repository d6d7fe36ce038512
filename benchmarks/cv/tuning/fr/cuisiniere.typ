#set page(paper:"a4",margin:2.1cm)
#set text(font:"Caladea",size:10.5pt,lang:"fr")
#let s(a,b)={line(length:100%,stroke:.4pt);grid(columns:(3.8cm,1fr),text(9pt,tracking:1.2pt,upper(a)),b)}
#align(center)[#text(17pt,weight:"bold")[Maëlle N’Diaye, Seconde de cuisine]

#"32 cours Portal, 33000 Bordeaux — +33 (0)6 39 98 55 30 — maelle.ndiaye@example.com"]
#s[Objectif][
Prendre la tête d’une petite cuisine attachée aux produits du Sud-Ouest. Disponible en septembre.
]
#s[Parcours][
*Seconde de cuisine chez La Table des Chartrons*, Bordeaux \
#text(9pt,luma(100))[depuis avril 2023] \
Encadrement d’une brigade de sept personnes pour 90 couverts par service. Création de la carte de saison avec le chef et commandes aux producteurs.

*Cheffe de partie chez Hôtel de la Dune Blanche*, Arcachon \
#text(9pt,luma(100))[nov. 2020 – mars 2023] \
Responsable du poste poissons, des fiches techniques et de la formation de deux apprentis.

*Commis de cuisine chez Brasserie Le Grand Comptoir Gascon*, Toulouse \
#text(9pt,luma(100))[juil. 2018 – oct. 2020] \
Mise en place, entrées froides et banquets.

*Apprentie cuisinière chez Auberge du Pont-Vieux*, Albi \
#text(9pt,luma(100))[2016 – 2018]

]
#s[Diplômes][
*Brevet professionnel Arts de la cuisine*, CFA du Tarn (2018)

*CAP Cuisine*, Lycée hôtelier de Mazamet (2016)

]
#s[Savoir-faire][
Normes HACCP · Calcul des coûts matière · Cuisson basse température · Pâtisserie de restaurant
]
#s[Langues][
Français (maternel), Wolof (courant), Anglais (scolaire)
]
#s[Distinctions][
Finaliste d’un concours régional des jeunes cuisiniers, 2019
]
