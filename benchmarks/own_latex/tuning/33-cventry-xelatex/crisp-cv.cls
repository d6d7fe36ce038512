% crisp-cv.cls -- my cut-down take on the usual red-and-grey CV. Needs XeLaTeX.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{crisp-cv}[2021/11/02 CV class]
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions\relax
\LoadClass{article}
\RequirePackage{geometry,xcolor,enumitem,fancyhdr,etoolbox,array,fontspec,fontawesome5}
\RequirePackage[hidelinks]{hyperref}

\setmainfont{SourceSansPro-Regular.otf}[BoldFont=SourceSansPro-Bold.otf,
  ItalicFont=SourceSansPro-RegularIt.otf,BoldItalicFont=SourceSansPro-BoldIt.otf]
\newfontfamily\thinfont{SourceSansPro-Light.otf}
\definecolor{accent}{HTML}{C8372D}
\definecolor{muted}{HTML}{5E5E5E}
\setlength{\parindent}{0pt}
\setlength{\tabcolsep}{0pt}
\pagestyle{fancy}\fancyhf{}\renewcommand{\headrulewidth}{0pt}

\newcommand*{\name}[2]{\def\cv@first{#1}\def\cv@last{#2}}
\newcommand*{\position}[1]{\def\cv@position{#1}}
\newcommand*{\address}[1]{\def\cv@address{#1}}
\newcommand*{\mobile}[1]{\def\cv@mobile{#1}}
\newcommand*{\email}[1]{\def\cv@email{#1}}
\newcommand*{\github}[1]{\def\cv@github{#1}}
\newcommand*{\linkedin}[1]{\def\cv@linkedin{#1}}
\newcommand*{\cv@bar}{\quad\textbar\quad}

\newcommand*{\makecvheader}{%
  \begin{center}
    {\fontsize{30}{34}\selectfont{\thinfont\cv@first} \textbf{\cv@last}}\\[3pt]
    {\small\scshape\color{accent}\cv@position}\\[1pt]
    {\footnotesize\itshape\color{muted}\cv@address}\\[1pt]
    {\footnotesize\faMobile*\ \cv@mobile\cv@bar
     \href{mailto:\cv@email}{\faEnvelope\ \cv@email}%
     \ifdef{\cv@github}{\cv@bar\faGithub\ \cv@github}{}%
     \ifdef{\cv@linkedin}{\cv@bar\faLinkedin\ \cv@linkedin}{}}
  \end{center}}
\newcommand*{\makecvfooter}[3]{%
  \fancyfoot[L]{\scriptsize\color{muted}#1}\fancyfoot[C]{\scriptsize\color{muted}#2}\fancyfoot[R]{\scriptsize\color{muted}#3}}

% first three letters in colour
\def\cv@tint#1#2#3{\textcolor{accent}{#1#2#3}}
\newcommand{\cvsection}[1]{\par\addvspace{3mm}{\Large\bfseries\cv@tint#1}\ {\color{muted}\hrulefill}\par\nobreak\vspace{1mm}}
\newenvironment{cvparagraph}{\small}{\par}
\newenvironment{cventries}{\par}{\par}
% position, organisation, place, dates, description
\newcommand{\cventry}[5]{%
  \par\vspace{1.4mm}%
  \begin{tabular*}{\textwidth}{@{\extracolsep{\fill}}lr}
    \ifblank{#2#3}{}{\textbf{#2} & {\small\itshape\color{accent}#3}\\}%
    {\footnotesize\scshape\color{muted}#1} & {\footnotesize\itshape\color{muted}#4}
  \end{tabular*}\par\nobreak{\small #5\par}}
\newenvironment{cvitems}{\begin{itemize}[leftmargin=2.5ex,nosep]}{\end{itemize}}
\newenvironment{cvskills}{\small\begin{tabular}{r@{\hspace{2ex}}p{0.78\textwidth}}}{\end{tabular}\par}
\newcommand{\cvskill}[2]{\textbf{#1} & #2\\}
\newenvironment{cvhonors}{\small\begin{tabular}{p{1.4cm}p{13cm}>{\raggedleft\arraybackslash}p{3.4cm}}}{\end{tabular}\par}
\newcommand{\cvhonor}[4]{#4 & \textbf{#1}, #2 & \textit{\color{accent}#3}\\}
