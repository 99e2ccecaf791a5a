title: Principal Component Analysis, Live
author: The pcalib authors
copyright: "2027"
logo: _ext/assets/logo.svg
only_build_toc_files: true
exclude_patterns: [.*, _build, assignments, benchmarks, build, docs, notebooks, pcacourse, pcalib, tests, tools, node_modules, "**/node_modules"]
bibtex_bibfiles: [chapters/references.bib]

execute:
  # "cache" would not notice a change in pcalib; _ext/pcabook/freshness.py decides what runs again.
  execute_notebooks: force
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

html:
  favicon: _ext/assets/logo.svg
  home_page_in_navbar: false
  extra_footer: <p>Text CC BY 4.0, code MIT, data under its own terms.</p>

latex:
  latex_documents: {targetname: pca-book.tex}

# Set the address once the book has one; the Binder and Colab buttons then appear.
repository:
  url: ""
  branch: main

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx_proof]
  local_extensions:
    pcabook: _ext
  recursive_update: true
  config:
    language: en
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_render_markdown_format: myst
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    templates_path: [_ext/templates]
    html_domain_indices: false
    autodoc_typehints: none
    napoleon_use_ivar: true
    napoleon_use_param: false
    napoleon_use_rtype: false
    default_role: literal
    myst_heading_anchors: 3
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    html_context: {default_mode: auto}
    html_theme_options:
      navbar_persistent: []
      back_to_top_button: false
      use_download_button: false
      logo: {text: "Principal Component Analysis, Live", alt_text: ""}
    nb_mime_priority_overrides:
      - [latex, image/svg+xml, 5]
    latex_additional_files: [_ext/print/bbm.sty, _ext/print/pcabook.sty]
    latex_use_xindy: false
    latex_domain_indices: false
    latex_table_style: [booktabs]
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: oneside,openany
      fncychap: ""
      printindex: ""
      fontpkg: \setmainfont{TeX Gyre Pagella}\setsansfont{TeX Gyre Heros}\setmonofont{DejaVu Sans Mono}[Scale=0.87,HyphenChar=None]
      preamble: \usepackage{pcabook}
      tableofcontents: \sphinxtableofcontents\chapter*{Preface}\markboth{Preface}{}\pcaprintnote
      maketitle: \pcatitlepage
      sphinxsetup: >-
        hmargin=2.6cm, vmargin=2.6cm, TitleColor={HTML}{1F2933}, InnerLinkColor={HTML}{0A69B0},
        OuterLinkColor={HTML}{0A69B0}, verbatimwithframe=false,
        VerbatimColor={HTML}{F7F7F7}, div.note_title-icon={}, div.note_border-width=0pt,
        div.note_title-background-TeXcolor={HTML}{E3EEF7}, div.note_title-foreground-TeXcolor={HTML}{1F2933},
        div.note_background-TeXcolor={HTML}{F1F6FB}
