%% A CV class in the manner of Awesome-CV, written from scratch as a test input.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{awesome-cv}[2024/03/02 CV class]
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions\relax
\LoadClass{article}
\RequirePackage{array,enumitem,ragged2e,geometry,fancyhdr,xcolor,xifthen,etoolbox,graphicx,tikz,parskip}
\RequirePackage[quiet]{fontspec}
\RequirePackage{fontawesome5}
\RequirePackage[hidelinks,unicode]{hyperref}
\pagestyle{fancy}\fancyhf{}\renewcommand{\headrulewidth}{0pt}

%---- colours
\definecolor{darktext}{HTML}{3A3A3A}
\definecolor{text}{HTML}{303030}
\definecolor{graytext}{HTML}{606060}
\definecolor{lighttext}{HTML}{959595}
\definecolor{awesome-red}{HTML}{D43A2A}
\definecolor{awesome-skyblue}{HTML}{1088D0}
\colorlet{awesome}{awesome-red}
\newbool{acvSectionColorHighlight}

%---- fonts
\newcommand*{\fontdir}[1][fonts/]{\def\@fontdir{#1}}
\setmainfont{SourceSansPro}[Extension=.otf,UprightFont=*-Regular,BoldFont=*-Bold,ItalicFont=*-RegularIt,BoldItalicFont=*-BoldIt]
\newfontfamily\headerfont[Extension=.otf,UprightFont=*-Regular,BoldFont=*-Bold,ItalicFont=*-Italic]{Roboto}
\newfontfamily\headerfontlight{Roboto-Thin.otf}
\newcommand*{\acv@size}[1]{\fontsize{#1}{1.2\dimexpr#1\relax}\selectfont}
\newcommand*{\headerfirstnamestyle}[1]{{\acv@size{31pt}\headerfontlight\color{graytext}#1}}
\newcommand*{\headerlastnamestyle}[1]{{\acv@size{31pt}\headerfont\bfseries\color{text}#1}}
\newcommand*{\footerstyle}[1]{{\acv@size{8pt}\scshape\color{lighttext}#1}}
\newcommand*{\entrytitlestyle}[1]{{\acv@size{10pt}\bfseries\color{darktext}#1}}
\newcommand*{\entrypositionstyle}[1]{{\acv@size{8pt}\scshape\color{graytext}#1}}
\newcommand*{\entrydatestyle}[1]{{\acv@size{8pt}\itshape\color{graytext}#1}}
\newcommand*{\entrylocationstyle}[1]{{\acv@size{9pt}\itshape\color{awesome}#1}}
\newcommand*{\descriptionstyle}[1]{{\acv@size{9pt}\color{text}#1}}
\newcolumntype{L}[1]{>{\raggedright\let\newline\\\arraybackslash}p{#1}}
\newcolumntype{R}[1]{>{\raggedleft\let\newline\\\arraybackslash}p{#1}}

%---- personal data
\newcommand*{\name}[2]{\def\@firstname{#1}\def\@lastname{#2}}
\newcommand*{\position}[1]{\def\@position{#1}}
\newcommand*{\address}[1]{\def\@address{#1}}
\newcommand*{\mobile}[1]{\def\@mobile{#1}}
\newcommand*{\email}[1]{\def\@email{#1}}
\newcommand*{\homepage}[1]{\def\@homepage{#1}}
\newcommand*{\github}[1]{\def\@github{#1}}
\newcommand*{\linkedin}[1]{\def\@linkedin{#1}}
\newcommand*{\twitter}[1]{\def\@twitter{#1}}
\newcommand*{\stackoverflow}[2]{\def\@soid{#1}\def\@soname{#2}}
\renewcommand*{\quote}[1]{\def\@quote{#1}}
\newcommand{\acvHeaderSocialSep}{\quad\textbar\quad}
\newbool{acv@first}
\newcommand*{\acv@social}[2]{\ifthenelse{\isundefined{#1}}{}{\ifbool{acv@first}{\boolfalse{acv@first}}{\acvHeaderSocialSep}\mbox{#2}}}

\newcommand*{\makecvheader}[1][C]{%
  \begin{minipage}[c]{\textwidth}
    \ifthenelse{\equal{#1}{L}}{\raggedright}{\ifthenelse{\equal{#1}{R}}{\raggedleft}{\centering}}
    \headerfirstnamestyle{\@firstname}\space\headerlastnamestyle{\@lastname}\\[1mm]
    \ifthenelse{\isundefined{\@position}}{}{{\acv@size{8pt}\scshape\color{awesome}\@position}\\}
    \ifthenelse{\isundefined{\@address}}{}{{\acv@size{8pt}\itshape\color{lighttext}\@address}\\}
    {\acv@size{7pt}\headerfont\booltrue{acv@first}%
      \acv@social{\@mobile}{\faMobile\ \@mobile}%
      \acv@social{\@email}{\href{mailto:\@email}{\faEnvelope\ \@email}}%
      \acv@social{\@homepage}{\href{https://\@homepage}{\faHome\ \@homepage}}%
      \acv@social{\@github}{\href{https://github.com/\@github}{\faGithubSquare\ \@github}}%
      \acv@social{\@linkedin}{\href{https://www.linkedin.com/in/\@linkedin}{\faLinkedin\ \@linkedin}}%
      \acv@social{\@soid}{\href{https://stackoverflow.com/users/\@soid}{\faStackOverflow\ \@soname}}%
      \acv@social{\@twitter}{\href{https://twitter.com/\@twitter}{\faTwitter\ \@twitter}}}\\[4mm]
    \ifthenelse{\isundefined{\@quote}}{}{{\acv@size{9pt}\itshape\@quote}}
  \end{minipage}}
\newcommand*{\makecvfooter}[3]{\fancyfoot[L]{\footerstyle{#1}}\fancyfoot[C]{\footerstyle{#2}}\fancyfoot[R]{\footerstyle{#3}}}

%---- structure
\def\@sectioncolor#1#2#3{\ifbool{acvSectionColorHighlight}{{\color{awesome}#1#2#3}}{#1#2#3}}
\newcommand{\cvsection}[1]{\par\vspace{3mm}{\acv@size{16pt}\bfseries\color{text}\@sectioncolor #1}\phantomsection
  {\color{gray}\leaders\hrule height .9pt\hfill\kern0pt}\par\nopagebreak}
\newcommand{\cvsubsection}[1]{\par\vspace{1mm}{\acv@size{12pt}\scshape #1}\par\nopagebreak}
\newenvironment{cvparagraph}{\par\acv@size{9pt}\color{text}}{\par}
\newenvironment{cventries}{\begin{center}}{\end{center}}
% \cventry{<position>}{<title>}{<location>}{<date>}{<description>}
\newcommand*{\cventry}[5]{%
  \setlength\tabcolsep{0pt}%
  \begin{tabular*}{\textwidth}{@{\extracolsep{\fill}} L{\dimexpr\textwidth-4.6cm} R{4.5cm}}
    \ifstrempty{#2#3}
      {\entrypositionstyle{#1} & \entrydatestyle{#4} \\}
      {\entrytitlestyle{#2} & \entrylocationstyle{#3} \\
       \entrypositionstyle{#1} & \entrydatestyle{#4} \\}
    \multicolumn{2}{L{\textwidth}}{\descriptionstyle{#5}}
  \end{tabular*}}
\newenvironment{cvitems}{\vspace{-3mm}\begin{itemize}[leftmargin=2ex,nosep]\setlength{\parskip}{0pt}}{\end{itemize}\vspace{-3mm}}
\newenvironment{cvhonors}{\begin{center}\setlength\tabcolsep{0pt}\begin{tabular*}{\textwidth}{@{\extracolsep{\fill}} L{1.4cm} L{\dimexpr\textwidth-4.6cm} R{3cm}}}{\end{tabular*}\end{center}}
\newcommand*{\cvhonor}[4]{\descriptionstyle{#4} & \descriptionstyle{\textbf{#1}\ifstrempty{#2}{}{, #2}} & \entrylocationstyle{#3} \\}
\newenvironment{cvskills}{\begin{center}\begin{tabular}{r L{.76\textwidth}}}{\end{tabular}\end{center}}
\newcommand*{\cvskill}[2]{\entrytitlestyle{#1} & \descriptionstyle{#2} \\}
