% Two-column resume class (XeLaTeX)
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{twocol-resume}[2020/01/19 two columns]
\LoadClass[11pt]{article}
\RequirePackage[letterpaper,hmargin=1.3cm,vmargin=1.1cm]{geometry}
\RequirePackage{xcolor,titlesec,fontspec}
\RequirePackage[hidelinks]{hyperref}
\definecolor{headings}{HTML}{666666}
\setmainfont{SourceSansPro-Regular.otf}[BoldFont=SourceSansPro-Bold.otf,ItalicFont=SourceSansPro-RegularIt.otf,Ligatures=TeX]
\newfontfamily\lightfont{SourceSansPro-Light.otf}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setcounter{secnumdepth}{0}

\newcommand{\namesection}[3]{{\centering\fontsize{36}{42}\selectfont{\lightfont #1} #2\par}%
  \vspace{4pt}{\centering\color{headings}#3\par}\rule{\textwidth}{0.4pt}\par\vspace{8pt}}
\titleformat{\section}{\color{headings}\lightfont\LARGE}{}{0pt}{\MakeUppercase}
\titlespacing{\section}{0pt}{2pt}{4pt}
\titleformat{\subsection}{\bfseries\large\raggedright}{}{0pt}{}
\titlespacing{\subsection}{0pt}{0pt}{0pt}
\newcommand{\runsubsection}[1]{{\large\bfseries #1}}
\newcommand{\descript}[1]{{\raggedright #1\par}}
\newcommand{\location}[1]{{\raggedright\small\color{headings}#1\par}}
\newcommand{\sectionsep}{\par\vspace{11pt}}
\newenvironment{tightemize}{\list{\textbullet}{\leftmargin=1.4em\topsep=2pt\itemsep=1pt\parsep=0pt}}{\endlist}
