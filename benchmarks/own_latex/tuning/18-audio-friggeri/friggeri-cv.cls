% In the manner of the Friggeri CV, written from scratch as a test input.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{friggeri-cv}[2022/09/09 CV with a banner and an aside]
\newif\if@print
\DeclareOption{print}{\@printtrue}
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions\relax
\LoadClass{article}
\RequirePackage{xcolor,tikz,parskip}
\RequirePackage[quiet]{fontspec}
\RequirePackage[absolute,overlay]{textpos}
\RequirePackage[left=6.2cm,top=2cm,right=1.5cm,bottom=2cm,nohead,nofoot]{geometry}
\RequirePackage[hidelinks]{hyperref}
\definecolor{fillheader}{HTML}{454545}
\definecolor{lightgray}{HTML}{909090}
\definecolor{sec1}{HTML}{3FB8D8}\definecolor{sec2}{HTML}{E8407A}\definecolor{sec3}{HTML}{F09030}
\if@print\colorlet{sec1}{black}\colorlet{sec2}{black}\colorlet{sec3}{black}\fi
\setmainfont[Ligatures=TeX,BoldFont=Roboto-Medium.otf,ItalicFont=Roboto-LightItalic.otf]{Roboto-Light.otf}
\newfontfamily\thinfont{Roboto-Thin.otf}
\newfontfamily\headingfont{Roboto-Bold.otf}
\pagestyle{empty}

\newcommand{\header}[3]{%
  \begin{tikzpicture}[remember picture,overlay]
    \node[fill=fillheader,anchor=north,minimum width=\paperwidth,minimum height=4cm] (band) at (current page.north){};
    \node[text=white] (who) at (band) {\fontsize{38}{44}\selectfont{\thinfont #1}{\bfseries #2}};
    \node[anchor=north,text=white] at (who.south) {\fontsize{14}{18}\thinfont #3};
  \end{tikzpicture}\vspace{2.1cm}}

\newcounter{colorCounter}
\def\@sectioncolor#1#2#3{{\color{sec\thecolorCounter}#1#2#3}}
\renewcommand{\section}[1]{\par\vspace{\parskip}%
  \stepcounter{colorCounter}\ifnum\value{colorCounter}>3 \setcounter{colorCounter}{1}\fi
  {\LARGE\headingfont\@sectioncolor #1}\par\vspace{\parskip}}
\renewcommand{\subsection}[1]{\par{\large\headingfont #1}\par}

\setlength{\TPHorizModule}{1cm}\setlength{\TPVertModule}{1cm}
\newenvironment{aside}{%
  \let\oldsection\section
  \renewcommand{\section}[1]{\par\vspace{\baselineskip}{\Large\headingfont ##1}}%
  \begin{textblock}{4.4}(0.8,4.3)
  \begin{flushright}
  \obeycr
}{%
  \restorecr
  \end{flushright}
  \end{textblock}
  \let\section\oldsection}

\setlength{\tabcolsep}{0pt}
\newenvironment{entrylist}{\begin{tabular*}{\textwidth}{@{\extracolsep{\fill}}ll}}{\end{tabular*}}
\newcommand{\entry}[4]{%
  #1&\parbox[t]{11.2cm}{\textbf{#2}\hfill{\footnotesize\color{lightgray}#3}\\#4\vspace{\parsep}}\\}
