% polished-cv.cls -- my own CV class. Needs XeLaTeX.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{polished-cv}[2023/08/14 Personal CV class]
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions\relax
\LoadClass{article}
\RequirePackage{geometry,xcolor,enumitem,array,fontspec,fontawesome5}
\RequirePackage[hidelinks]{hyperref}
\setmainfont{Roboto-Regular.otf}[BoldFont=Roboto-Bold.otf,ItalicFont=Roboto-Italic.otf,
  BoldItalicFont=Roboto-BoldItalic.otf,Ligatures=TeX]
\newfontfamily\thinfont{Roboto-Light.otf}
\definecolor{awesome}{HTML}{C8372D}
\definecolor{softtext}{HTML}{555555}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlength{\tabcolsep}{0pt}

% ---- personal data
\newcommand*{\name}[2]{\def\pcv@first{#1}\def\pcv@last{#2}}
\newcommand*{\position}[1]{\def\pcv@position{#1}}
\newcommand*{\address}[1]{\def\pcv@address{#1}}
\newcommand*{\mobile}[1]{\def\pcv@mobile{#1}}
\newcommand*{\email}[1]{\def\pcv@email{#1}}
\newcommand*{\homepage}[1]{\def\pcv@homepage{#1}}
\newcommand*{\makecvheader}{{\centering
  {\fontsize{30}{34}\selectfont{\thinfont\pcv@first} \textbf{\pcv@last}}\par\smallskip
  {\color{awesome}\pcv@position}\par
  {\footnotesize\itshape\color{softtext}\pcv@address}\par
  {\footnotesize\faMobile*\ \pcv@mobile\quad|\quad
   \href{mailto:\pcv@email}{\faEnvelope\ \pcv@email}%
   \ifdefined\pcv@homepage\quad|\quad\faHome\ \pcv@homepage\fi}\par}}

% ---- sections: the first three letters are coloured
\def\pcv@tint#1#2#3{\textcolor{awesome}{#1#2#3}}
\newcommand{\cvsection}[1]{\par\vspace{3.5mm}{\Large\bfseries\pcv@tint#1}\ \hrulefill\par\vspace{1mm}}
\newenvironment{cvparagraph}{\small}{\par}
\newenvironment{cventries}{}{\par}
% position, organization, location, dates, description
\newcommand{\cventry}[5]{\par\vspace{2mm}%
  \begin{tabular*}{\textwidth}{l@{\extracolsep{\fill}}r}
    \textbf{#2} & {\small\itshape\color{awesome}#3}\\
    {\small\color{softtext}#1} & {\small\itshape\color{softtext}#4}
  \end{tabular*}\par{\small #5\par}}
\newenvironment{cvitems}{\begin{itemize}[leftmargin=2.5ex,nosep,topsep=2pt]}{\end{itemize}}
\newenvironment{cvskills}{\small\begin{tabular}{r@{\hspace{1em}}p{0.78\textwidth}}}{\end{tabular}\par}
\newcommand{\cvskill}[2]{\textbf{#1} & #2\\}
\newenvironment{cvhonors}{\small\begin{tabular}{p{0.08\textwidth}p{0.7\textwidth}>{\raggedleft\arraybackslash}p{0.21\textwidth}}}{\end{tabular}\par}
\newcommand{\cvhonor}[4]{#4 & \textbf{#1}, #2 & \textit{\color{awesome}#3}\\}
