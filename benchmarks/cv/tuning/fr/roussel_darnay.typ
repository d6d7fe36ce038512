#set page(paper:"a4",margin:2.7cm,numbering:"1/1")
#set text(font:"Libertinus Serif",size:12pt,lang:"fr")
#set par(justify:true)
#show heading: it=>block(above:22pt,below:12pt,width:100%,stroke:(bottom:.4pt),inset:(bottom:5pt),sticky:true,text(14pt,weight:"regular",smallcaps(it.body)))
#align(center)[_Curriculum vitæ_

#text(21pt)[Hélène #smallcaps[Roussel-Darnay]]

7, impasse des Cordeliers, 86000 Poitiers \
Tél. : 05 36 49 12 08 — Courriel : helene.roussel-darnay\@example.net]
= Fonctions exercées
#grid(columns:(2.7cm,1fr),[Depuis 2019],[*Maîtresse de conférences en histoire moderne*, Université de Poitiers. \ Cours de licence et de master, préparation à l’agrégation. Responsable de la deuxième année de licence et direction de quatorze mémoires.])
#grid(columns:(2.7cm,1fr),[2017-2019],[*Chercheuse postdoctorale*, Centre d’études des mondes atlantiques, La Rochelle. \ Dépouillement des archives de l’amirauté et constitution d’une base de 12 000 rôles d’équipage.])
#grid(columns:(2.7cm,1fr),[2015-2017],[*Attachée temporaire d’enseignement et de recherche*, Université Bordeaux Montaigne. \ Travaux dirigés d’histoire moderne et de paléographie, 192 heures par an.])
#grid(columns:(2.7cm,1fr),[2010-2012],[*Professeure agrégée d’histoire-géographie*, Lycée des Coteaux, Agen. \ Classes de seconde et de terminale.])
= Titres universitaires
#grid(columns:(2.7cm,1fr),[2016],[*Doctorat en histoire*, Université Bordeaux Montaigne. Thèse : « Veuves et négociantes dans les ports du Ponant, 1680-1789 », sous la direction de Paul Estrade.])
#grid(columns:(2.7cm,1fr),[2009],[*Master d’histoire moderne*, Université Lumière Lyon 2. Mention très bien.])
#grid(columns:(2.7cm,1fr),[2007],[*Licence d’histoire*, Université de Limoges. ])
= Thèmes de recherche
Histoire des femmes et du travail, sociétés littorales, crédit et commerce à l’époque moderne.
= Publications
+ _Tenir comptoir. Les négociantes de l’Atlantique_, Poitiers, Éditions du Clain, 2020, 384 p.
+ « Le crédit des absents », _Cahiers d’histoire littorale_, n° 41, 2022, p. 55-78.
+ « Signer pour son mari : les procurations rochelaises », _Revue des sociétés portuaires_, n° 12, 2018, p. 101-124.
= Responsabilités collectives
#grid(columns:(2.7cm,1fr),[2021-2024],[Membre élue du conseil de la faculté.])
#grid(columns:(2.7cm,1fr),[2023],[Organisation du colloque « Femmes de quai », Rochefort.])
= Langues
Anglais (lu, écrit, parlé) ; Espagnol (lu, parlé) ; Latin (lu).
