\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{splitpage}[2020/05/09 narrow left, wide right]
\LoadClass[10pt,letterpaper]{article}
\RequirePackage[hmargin=1.3cm,vmargin=1.1cm]{geometry}
\RequirePackage{fontspec,xcolor,titlesec}
\RequirePackage[hidelinks]{hyperref}
\definecolor{ink}{HTML}{262626}
\definecolor{soft}{HTML}{6B6B6B}
\setmainfont{Raleway-Regular.otf}[BoldFont=Raleway-Bold.otf,ItalicFont=Raleway-Regular-Italic.otf,Numbers=Lining]
\newfontfamily\lightface{Raleway-Light.otf}
\pagestyle{empty}
\setlength{\parindent}{0pt}

\newcommand{\namesection}[3]{%
  {\centering{\fontsize{36}{40}\selectfont{\lightface #1} #2}\\[5pt]{\color{soft}#3}\par}
  \vspace{2pt}{\color{soft}\rule{\textwidth}{0.4pt}}\par\vspace{6pt}}
\titleformat{\section}{\lightface\LARGE\color{soft}}{}{0pt}{\MakeUppercase}
\titlespacing{\section}{0pt}{4pt}{4pt}
\titleformat{\subsection}{\bfseries\color{ink}}{}{0pt}{}
\titlespacing{\subsection}{0pt}{2pt}{0pt}
\newcommand{\runsubsection}[1]{{\large\bfseries\color{ink}#1}}
\newcommand{\descript}[1]{{\color{ink}#1}\par}
\newcommand{\location}[1]{{\small\color{soft}#1}\par}
\newcommand{\sectionsep}{\par\vspace{10pt}}
\newenvironment{tightemize}{\list{\textbullet}{\topsep=3pt\itemsep=2pt\parsep=0pt\leftmargin=14pt}\raggedright}{\endlist}
