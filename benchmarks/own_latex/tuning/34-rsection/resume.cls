% resume.cls
% name + address lines on top, ruled sections, rSubsection for jobs
\ProvidesClass{resume}[2017/08/20 simple resume]
\LoadClass[11pt,letterpaper]{article}
\RequirePackage[parfill]{parskip}
\RequirePackage{array,ifthen}
\pagestyle{empty}

\def\res@name{}
\def\res@lines{}
\newcommand{\name}[1]{\gdef\res@name{#1}}
\newcommand{\address}[1]{\g@addto@macro\res@lines{\res@line{#1}}}
\newcommand{\res@line}[1]{{\def\\{\unskip\ $\diamond$\ }\centerline{#1}}}
\AtBeginDocument{\AddToHook{begindocument/end}{%
  \centerline{\LARGE\bfseries\MakeUppercase{\res@name}}\medskip\res@lines}}

\newenvironment{rSection}[1]
  {\par\smallskip\textbf{\MakeUppercase{#1}}\smallskip\hrule
   \list{}{\leftmargin=1em \topsep=0pt}\item\relax}
  {\endlist}

% employer, dates, title, place
\newenvironment{rSubsection}[4]
  {\textbf{#1}\hfill #2%
   \ifthenelse{\equal{#3}{}}{}{\\\textit{#3}\hfill\textit{#4}}%
   \list{$\cdot$}{\leftmargin=1em \itemsep=0pt \parsep=0pt \topsep=-4pt}}
  {\endlist\vspace{0.4em}}
