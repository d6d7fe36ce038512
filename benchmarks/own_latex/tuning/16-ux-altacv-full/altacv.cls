% Two-column CV class in the manner of AltaCV, written from scratch as a test input.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{altacv}[2024/01/15 two-column CV]
\newif\if@withhyper
\DeclareOption{withhyper}{\@withhypertrue}
\DeclareOption{ragged2e}{\AtEndOfClass{\RequirePackage{ragged2e}\AtBeginDocument{\RaggedRight}}}
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{extarticle}}
\ProcessOptions\relax
\LoadClass{extarticle}
\RequirePackage{geometry,fontawesome5,xcolor,tikz,enumitem,graphicx,etoolbox,dashrule,tabularx,accsupp}
\RequirePackage[hidelinks]{hyperref}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\colorlet{accent}{blue}\colorlet{emphasis}{black}\colorlet{heading}{black}\colorlet{headingrule}{black}
\colorlet{body}{black!75}\colorlet{name}{black}\colorlet{tagline}{accent}
\newcommand{\cvItemMarker}{\textbullet}
\newcommand{\cvRatingMarker}{\faCircle}
\setlist[itemize]{leftmargin=*,nosep,itemsep=2pt,label=\cvItemMarker}
\newcommand{\namefont}{\Huge\bfseries}
\newcommand{\cvsectionfont}{\LARGE\bfseries}
\newcommand{\divider}{\par\textcolor{body!30}{\hdashrule{\linewidth}{0.5pt}{0.6ex}}\par\medskip}

\newcommand{\name}[1]{\def\@name{#1}}
\newcommand{\tagline}[1]{\def\@tagline{#1}}
\newcommand{\personalinfo}[1]{\def\@personalinfo{#1}}
\newcommand{\photoR}[2]{\def\@photowidth{#1}\def\@photo{#2}}

\NewDocumentCommand{\printinfo}{m m o}{%
  \mbox{\textcolor{accent}{\normalfont #1}~%
    \IfNoValueTF{#3}{\detokenize{#2}}{\href{#3}{\detokenize{#2}}}}\hspace{2em}}
% \NewInfoField{name}{symbol}[link prefix] defines \name{value}
\NewDocumentCommand{\NewInfoField}{m m o}{%
  \csdef{#1symbol}{#2}%
  \IfNoValueTF{#3}
    {\csdef{#1}##1{\printinfo{\csuse{#1symbol}}{##1}}}
    {\csdef{#1hyperprefix}{#3}%
     \csdef{#1}##1{\printinfo{\csuse{#1symbol}}{##1}[\csuse{#1hyperprefix}##1]}}}
\NewInfoField{email}{\faAt}[mailto:]
\NewInfoField{phone}{\faPhone}
\NewInfoField{mailaddress}{\faEnvelope}
\NewInfoField{location}{\faMapMarker}
\NewInfoField{homepage}{\faGlobe}[https://]
\NewInfoField{linkedin}{\faLinkedin}[https://linkedin.com/in/]
\NewInfoField{github}{\faGithub}[https://github.com/]

\newcommand{\makecvheader}{%
  \begin{minipage}{\dimexpr\linewidth-3.2cm}\raggedright
    {\namefont\color{name}\MakeUppercase{\@name}\par}\medskip
    {\large\bfseries\color{tagline}\@tagline\par}\medskip
    {\footnotesize\bfseries\@personalinfo\par}
  \end{minipage}\hfill
  \ifdef{\@photo}{\begin{minipage}{\@photowidth}
    \tikz\path[path picture={\node at (path picture bounding box.center){\includegraphics[height=\linewidth]{\@photo}};}] (0,0) circle (0.49\linewidth);
  \end{minipage}}{}\par\medskip}
\newcommand{\cvsection}[2][]{\par\bigskip
  {\color{heading}\cvsectionfont\MakeUppercase{#2}}\\*[-1ex]%
  {\color{headingrule}\rule{\linewidth}{2pt}\par}\nopagebreak\medskip}
\newcommand{\cvevent}[4]{%
  {\large\color{emphasis}#1\par}\smallskip
  \ifstrequal{#2}{}{}{\textbf{\color{accent}#2}\par\smallskip}%
  \ifstrequal{#3}{}{}{{\small\makebox[0.5\linewidth][l]{\faCalendar[regular]~#3}}}%
  \ifstrequal{#4}{}{}{{\small\makebox[0.5\linewidth][l]{\faMapMarker~#4}}}\par\medskip}
\newcommand{\cvachievement}[3]{%
  \begin{tabularx}{\linewidth}{@{}p{2em}>{\raggedright\arraybackslash}X@{}}
  {\Large\color{accent}#1} & \textbf{\color{emphasis}#2}\\ & #3
  \end{tabularx}\smallskip}
\newcommand{\cvtag}[1]{\tikz[baseline]\node[anchor=base,draw=body!30,rounded corners,inner sep=.8ex,text height=1.5ex,text depth=.25ex]{#1};}
\newcommand{\cvskill}[2]{\textbf{\color{emphasis}#1}\hfill
  \foreach \x in {1,...,5}{{\ifdimgreater{\x pt}{#2pt}{\color{body!30}}{\color{accent}}\cvRatingMarker}}\par}
\newcommand{\cvref}[3]{\smallskip\textbf{\color{emphasis}#1}\par
  \textcolor{accent}{\emailsymbol}~#2\par
  \textcolor{accent}{\mailaddresssymbol}~#3\par}
\renewenvironment{quote}{\color{accent}\itshape\large}{\par}
\newcommand{\wheelchart}[3]{%
  \begingroup\centering
  \def\wheel@total{0}%
  \foreach \v/\w/\c/\t in {#3}{\pgfmathparse{\wheel@total+\v}\global\let\wheel@total\pgfmathresult}%
  \begin{tikzpicture}
    \gdef\wheel@at{90}
    \foreach \v/\w/\c/\t in {#3}{
      \pgfmathsetmacro\wheel@to{\wheel@at-\v/\wheel@total*360}
      \pgfmathsetmacro\wheel@mid{(\wheel@at+\wheel@to)/2}
      \fill[\c] (\wheel@at:#1) arc (\wheel@at:\wheel@to:#1) -- (\wheel@to:#2) arc (\wheel@to:\wheel@at:#2) -- cycle;
      \node[anchor=\wheel@mid+180,text width=\w,align=center,font=\small] at (\wheel@mid:#1+2mm) {\t};
      \global\let\wheel@at\wheel@to}
  \end{tikzpicture}\par\endgroup}
\AtBeginDocument{\color{body}}
