\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{twoside-resume}[2019/01/20 one page, two columns]
\LoadClass{article}
\RequirePackage[letterpaper,hmargin=1.3cm,vmargin=1cm]{geometry}
\RequirePackage{xcolor,titlesec,fontspec}
\RequirePackage[hidelinks]{hyperref}
\definecolor{primary}{HTML}{262626}
\definecolor{headings}{HTML}{707070}
\setmainfont{SourceSansPro}[Extension=.otf,UprightFont=*-Regular,BoldFont=*-Semibold,ItalicFont=*-RegularIt,BoldItalicFont=*-SemiboldIt]
\newfontfamily\displayface{Raleway-Regular.otf}[Ligatures=TeX]
\pagestyle{empty}
\setlength{\parindent}{0pt}

\newcommand{\namesection}[3]{%
  \begin{center}{\displayface\fontsize{36}{40}\selectfont{\color{headings}#1} #2}\\[5pt]{\color{headings}#3}\end{center}%
  \vspace{-6pt}{\color{headings}\hrule}\vspace{8pt}}
\titleformat{\section}{\displayface\color{headings}\Large}{}{0pt}{\MakeUppercase}
\titlespacing{\section}{0pt}{4pt}{4pt}
\titleformat{\subsection}{\bfseries\color{primary}\large}{}{0pt}{}
\titlespacing{\subsection}{0pt}{2pt}{0pt}
\newcommand{\runsubsection}[1]{{\large\bfseries\color{primary}#1}}
\newcommand{\descript}[1]{{\scshape\color{primary} #1}\par}
\newcommand{\location}[1]{{\small\color{headings}#1}\par}
\newcommand{\custombold}[1]{{\bfseries #1}}
\newcommand{\sectionsep}{\par\vspace{10pt}}
\newenvironment{tightemize}{\begin{list}{\textbullet}{\leftmargin=1.4em\topsep=2pt\itemsep=1.5pt\parsep=0pt}}{\end{list}}
