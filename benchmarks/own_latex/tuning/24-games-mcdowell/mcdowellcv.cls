% In the manner of McDowell CV, with the boxed name of Developer CV. Written from scratch as a test input.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{mcdowellcv}[2023/11/20 compact developer CV]
\DeclareOption{calibri}{}
\ProcessOptions\relax
\LoadClass[letterpaper,10pt]{article}
\RequirePackage[margin=0.7in]{geometry}
\RequirePackage{fontspec,xcolor,tikz,enumitem,ifthen,moresize,fontawesome5}
\RequirePackage[hidelinks]{hyperref}
\setmainfont{SourceSansPro-Regular.otf}[BoldFont=SourceSansPro-Bold.otf,ItalicFont=SourceSansPro-RegularIt.otf]
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlist[itemize]{leftmargin=1.3em,nosep}

% \icon{Font Awesome name}{size}{text}
\newcommand{\icon}[3]{\colorbox{black}{\makebox(#2,#2){\textcolor{white}{\csname fa#1\endcsname}}}\hspace{0.2cm}\raisebox{3pt}{#3}}

\newenvironment{cvsection}[1]{%
  \par\vspace{10pt}\colorbox{black}{\textcolor{white}{\textbf{\MakeUppercase{#1}}}}\hrulefill\par\nopagebreak
}{\par}

% \begin{cvsubsection}[header lines]{left}{centre}{right}
\newenvironment{cvsubsection}[4][1]{%
  \par\vspace{5pt}%
  \ifthenelse{\equal{#2}{}\AND\equal{#3}{}\AND\equal{#4}{}}{}{%
    \parbox[t][#1\baselineskip]{.35\linewidth}{\raggedright\bfseries #2}%
    \parbox[t]{.35\linewidth}{\centering\bfseries #3}%
    \parbox[t]{.3\linewidth}{\raggedleft\bfseries #4}\par\vspace{3pt}}%
}{\par}

\newcounter{barcount}
\newenvironment{barchart}[1]{%
  \setcounter{barcount}{0}%
  \newcommand{\baritem}[2]{%
    \node[anchor=east] at (0,-0.5*\value{barcount}) {##1};
    \fill (0.1,-0.5*\value{barcount}-0.15) rectangle ++(##2/100*#1,0.3);
    \stepcounter{barcount}}%
  \begin{tikzpicture}
}{\end{tikzpicture}}
