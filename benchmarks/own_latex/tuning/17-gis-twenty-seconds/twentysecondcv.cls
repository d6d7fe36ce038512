% Sidebar CV in the manner of Twenty Seconds CV, written from scratch as a test input.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{twentysecondcv}[2023/05/01 sidebar CV]
\LoadClass{article}
\RequirePackage[T1]{fontenc}
\RequirePackage[sfdefault]{ClearSans}
\RequirePackage{tikz,xcolor,ragged2e,etoolbox,ifthen,marvosym,parskip,graphicx}
\RequirePackage[absolute,overlay]{textpos}
\RequirePackage[left=7.6cm,top=0.8cm,right=1cm,bottom=0.8cm,nohead,nofoot]{geometry}
\RequirePackage[hidelinks]{hyperref}
\definecolor{sidecolor}{HTML}{E9E9E9}
\definecolor{mainblue}{HTML}{16588A}
\definecolor{maingray}{HTML}{B5B5B5}
\setlength{\TPHorizModule}{1cm}\setlength{\TPVertModule}{1cm}
\pagestyle{empty}

% each of these turns into its own value once it has been called
\newcommand{\profilepic}[1]{\renewcommand{\profilepic}{#1}}
\newcommand{\cvname}[1]{\renewcommand{\cvname}{#1}}
\newcommand{\cvjobtitle}[1]{\renewcommand{\cvjobtitle}{#1}}
\newcommand{\cvdate}[1]{\renewcommand{\cvdate}{#1}}
\newcommand{\cvaddress}[1]{\renewcommand{\cvaddress}{#1}}
\newcommand{\cvnumberphone}[1]{\renewcommand{\cvnumberphone}{#1}}
\newcommand{\cvsite}[1]{\renewcommand{\cvsite}{#1}}
\newcommand{\cvmail}[1]{\renewcommand{\cvmail}{#1}}
\newcommand{\aboutme}[1]{\renewcommand{\aboutme}{#1}}
\newcommand\skills[1]{\renewcommand{\skills}{%
  \begin{tikzpicture}
    \foreach [count=\i] \x/\y in {#1}{
      \fill[maingray] (0,\i) rectangle (6,\i+0.35);
      \fill[mainblue] (0,\i) rectangle (\y,\i+0.35);
      \node[above right,inner xsep=0pt] at (0,\i+0.3) {\x};}
  \end{tikzpicture}}}
\newcommand\skillstext[1]{\renewcommand{\skillstext}{%
  \begin{flushleft}\foreach \x/\y in {#1}{\x$\star$\y\space}\end{flushleft}}}

\newcommand*\icon[1]{\tikz[baseline=(c.base)]\node[circle,fill=mainblue,text=white,inner sep=1pt,minimum size=5mm](c){#1};}
\newcommand{\profilesection}[2]{{\color{black!80}\huge #1 \rule[0.15\baselineskip]{#2}{1pt}}\par}
\newcommand{\makeprofile}{%
  \begin{tikzpicture}[remember picture,overlay]
    \fill[sidecolor] (current page.north west) rectangle ([xshift=7cm]current page.south west);
  \end{tikzpicture}
  \begin{textblock}{6}(0.5,0.5)
    \ifthenelse{\equal{\profilepic}{}}{}{\begin{center}\tikz{\clip (0,0) circle (2.2cm);\node{\includegraphics[height=4.6cm]{\profilepic}};}\end{center}}
    {\Huge\color{mainblue}\cvname\par}\medskip
    {\Large\color{black!80}\cvjobtitle\par}\medskip
    \renewcommand{\arraystretch}{1.5}
    \begin{tabular}{@{}p{0.5cm}p{5cm}@{}}
      \ifdefempty{\cvdate}{}{\icon{\Info} & \cvdate\\}
      \ifdefempty{\cvaddress}{}{\icon{\Letter} & \cvaddress\\}
      \ifdefempty{\cvnumberphone}{}{\icon{\Telefon} & \cvnumberphone\\}
      \ifdefempty{\cvsite}{}{\icon{\Mundus} & \cvsite\\}
      \ifdefempty{\cvmail}{}{\icon{@} & \href{mailto:\cvmail}{\cvmail}}
    \end{tabular}\par\medskip
    \ifdefempty{\aboutme}{}{\profilesection{About me}{2.4cm}\begin{flushleft}\aboutme\end{flushleft}}
    \profilesection{Skills}{3.8cm}
    \skills\skillstext
    {\scriptsize (*) Bars run from 0 (heard of it) to 6 (could teach it).}
  \end{textblock}}
\renewcommand{\section}[1]{\par\medskip{\LARGE\color{mainblue}#1}\par\smallskip}
\renewcommand{\subsection}[1]{\par{\large\color{gray}#1}\par}
\setlength{\tabcolsep}{0pt}
\newenvironment{twenty}{\begin{tabular*}{\textwidth}{@{\extracolsep{\fill}}ll}}{\end{tabular*}}
\newcommand{\twentyitem}[4]{#1 & \parbox[t]{0.81\textwidth}{\textbf{#2}\hfill{\footnotesize #3}\\#4\vspace{\parsep}}\\}
\newenvironment{twentyshort}{\begin{tabular*}{\textwidth}{@{\extracolsep{\fill}}ll}}{\end{tabular*}}
\newcommand{\twentyitemshort}[2]{#1 & \parbox[t]{0.81\textwidth}{#2}\\}
