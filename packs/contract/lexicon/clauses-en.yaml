# How English contracts word each category of clause. docs/lexicon.md explains the patterns.
#
# Each line under a key is one pattern, tried on one sentence. A sentence is quoted once it has 3 points:
#   says      3 points, or 4 if two lines match      suggests  2 points
#   headings  +1 if its heading matches              supports  +1 a line, up to 2
#   doubts    -1 a line                              never     rules the sentence out
#
# The first 41 categories are those of CUAD, the Contract Understanding Atticus Dataset, and mean what they mean there.

fragments:
  agreement: agreement|contract|addendum|amendment|lease|license|licence|mou|memorandum|deed|terms and conditions|statement of work|sow|order
  this_agreement: (this|the|these) [_] [_] {agreement}|hereof|hereunder|these terms
  shall: shall|will|must|agree* to|undertake* to|covenant* to|is required to|is obligated to
  may: may|can|right|rights|entitled|option|permitted|free to
  shall_not: >-
    (shall|will|may|must|can|would) (not|never|neither|in no event|at no time)|cannot|won't|not to|refrain* from|
    (prohibited|restricted|precluded|barred) from|(no|not have [the|any]) (right|power) to|not (permitted|entitled|allowed|authorized|authorised)|
    (neither|nor|none of) .. [..] (shall|will|may|can)|no (party|member|partner|venturer|shareholder) .. (shall|will|may)|
    (in no event|under no circumstances) (shall|will|may)|(agrees|covenants) that (neither|no)
  consent: consent*|approval|approve*|permission|authorization|authorisation|written agreement
  notice: notice|notif*
  number: >-
    #|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|eighteen|twenty|thirty|forty|sixty|ninety|
    hundred
  unit: day|days|week|weeks|month|months|year|years
  period: "{number} [calendar|business|working|consecutive|full|additional|contract] {unit}"
  month: january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec
  date: "{month} # [st|nd|rd|th] #|# [st|nd|rd|th|t h] [day] [of] {month} #|day of {month}|{month} [_] #|# # # !#"
  third_party: >-
    third (party|parties|person|persons)|(other|another) [third] (person*|part*|entit*|compan*|firm*|business*|organi*|
    supplier*|distributor*|reseller*|manufacturer*|vendor*|agent*|licensee*|source*|provider*|customer*|dealer*|
    franchisee*|sponsor*|representative*)|anyone|others|any (person|entity|company)|competitor*
  licence: licen*|sublicen*
  ip: >-
    intellectual property|patent*|copyright*|trademark*|trade mark*|marks|invention*|know how|work product|deliverables|
    ip|ipr|improvements|technology|developments|proprietary rights|trade secrets|works|discoveries
  liable: liable|liability|liabilities|responsible
  indirect: consequential|incidental|indirect|punitive|exemplary|special damages|(lost|loss of) [prospective|anticipated|any] (profit*|revenue*|business)
  fault: >-
    breach*|default*|violat*|fail*|bankrupt*|insolven*|for cause|with cause|force majeure|cure|cured|receiver|
    liquidation|dissolution|death|disability|misconduct|convict*|infring*
  condition: if|in the event|in case|event of|in (such|that|either|any such) (event|case)|unable|should|upon the occurrence|because|as a result|due to|where|following (events|circumstances|reasons)
  terminate: terminate|cancel|be (terminated|cancelled|canceled|ended)|(end|withdraw from|discontinue) this
  subject: "{agreement}|hereof|hereunder|herein|terms|dispute*|^ [_] [_] this|rights and (obligations|duties)"
  ending: terminat*|expir*|cancel*
  control: >-
    change* (of|in) [the] [_] [_] (control|ownership|management)|merge*|consolidat* (with|into)|consolidation|amalgamat*|
    substantially all|controlling (interest|stake|share*|ownership)|(is|be|being|been) acquired|acquisition (of|by)|
    (sale|transfer|sells|transfers|acquires) .. (voting|stock|shares|equity|ownership interest*)|takeover|
    cease* to be .. (subsidiary|controlled|owned)|(%|percent|majority) .. (shares|stock|equity|voting) .. (sold|transferred|acquired)|
    (comes|come) under .. control|(acquires|obtains|gains|acquire) control
  # Sentences that only define, recite or list.
  definition: (means|shall mean|has the meaning|shall have the meaning|is defined as)
  recital: ^ [_] whereas|desire* to|wish* to
  survival: surviv* .. (termination|expiration|expiry)|(shall|will) survive

categories:
  document_name:
    name: Name of the document
    # The title is found by `opening` in lexicon.yaml.

  parties:
    name: Parties
    # The parties are found by `opening` in lexicon.yaml.

  agreement_date:
    name: Date of the agreement
    says: |
      (made|entered into|dated|executed|signed|concluded) .. {date} & (this [_] [_] [_] [_] [_] {agreement}|between|among)
      {agreement} .. (effective|as of) .. {date} & (between|among)
      ^ [agreement] (dated|date) [as of|on|this|the] {date}
    suggests: |
      (dated|date|executed|signed) .. {date}
      effective date {definition} {date}
    supports: |
      (between|among)
      in witness|effective date
    doubts: |
      {recital}
      that certain

  effective_date:
    name: Effective date
    says: |
      {date} .. (effective|commencement|start) date
      (effective|commencement|start) date ({definition}|shall be|is|will be|of this {agreement})
      ^ [_] effective date {date}
      {this_agreement} .. (become* effective|take* effect|(come*|enter*) into (force|effect)|(is|be) effective (on|as of|upon|from))
      {this_agreement} .. (commenc*|begin*|start*|effective) .. {date}
      (as of|on) .. [the] effective date & (between|among) & (made|entered)
      (effective|commencement) date .. {date}
    suggests: |
      (term|{agreement}) .. (commenc*|begin*) (on|upon|as of|from)
      effective [as of|on|from] {date}
    headings: term|duration|commencement|effective date
    supports: |
      {date}
    doubts: |
      {recital}
      renewal|amendment* to|supersede*|supercede*

  expiration_date:
    name: Expiry
    says: |
      ({this_agreement}|initial term|the term) ... (continu*|remain* in|be in (effect|force|full force)|run|last*|extend*|effective|valid) .. (until|through|for .. {unit}|for a (period|term)|in perpetuity|indefinitely|perpetual*)
      (term|duration|period) of {this_agreement} .. (shall|will|is) ... ({period}|{date}|until|anniversary|expir*|end*)
      ({this_agreement}|initial term|the term) ... (expir*|end|ends|ending|terminat*) [automatically] (on|upon|at|after) .. ({date}|anniversary|{period}|the (earlier|later|date|last))
      initial [_] (term|period) .. ({period}|{date})
      ^ [_] [_] (term|contract period|expiration date|expiry date) {definition} ... ({unit}|{date}|until|anniversary)
      (commenc*|begin*) .. and [shall|will] continue (unless and until|until) ... (terminat*|notice)
    suggests: |
      for a (term|period) of .. {unit} .. (commenc*|begin*|from|start*)
      (commenc*|begin*|start*) ... (and|until) .. (end*|expir*|continu*|terminat*|through)
    headings: term|duration|expir*|period
    supports: |
      (unless|until) .. terminat*
      initial term|the term $
    doubts: |
      {survival}
      confidential*|warrant*|insurance
      during the term

  renewal_term:
    name: Renewal
    says: |
      (automatic*|tacit*) .. (renew*|extend*) & ({agreement}|term|terms|period*)
      (renew*|extend*) .. automatic* & ({agreement}|term|terms|period*)
      (renew*|extend*|continu*|roll* over) ... (successive|consecutive|additional|further|subsequent|succeeding|another|one more|renewal|like) .. (term|terms|period|periods|year|years|months) & ({agreement}|term|renew*)
      (option*|right|elect|entitled) .. to (renew|extend) .. ({agreement}|term|franchise*|for)
      (renew*|extend*|continu*|thereafter|effect) ... (year to year|month to month|evergreen)
      {this_agreement} .. (renew|renews|renewable|be renewed)
      (renew*|continu*) .. (annual*|yearly) & ({this_agreement}|term) & (thereafter|renew*)
      (renewal|extension|extended|option) (term|terms|period|periods) .. (shall be|will be|of|{definition}) .. {unit}
      {this_agreement} .. deemed .. (renewed|extended)
      ((after|following|end of|expir* of) the [_] (initial|original) (term|period)) .. (continu*|remain*) .. (until|unless|indefinite*)
      thereafter .. (for|in) (successive|consecutive|additional|further) .. (term|terms|period|periods)
      (term|{agreement}) ... thereafter .. (extended|renewed) .. {unit}
    suggests: |
      (may|can|shall|will) .. (renew|extend|be extended|be renewed) .. ({agreement}|term)
      ({agreement}|term) .. (be extended|be renewed|renewable)
      thereafter .. (continu*|remain*) .. (until|unless) .. terminat*
      (continu*|remain*) .. thereafter .. (until|unless)
    headings: renew*|term|extension|duration
    supports: |
      initial [_] (term|period)|renewal (term|terms|period*)|then current term
      for .. {period}
    doubts: |
      mutual* .. (agree*|consent)|(parties|both) .. agree* .. (writing|extend|renew)|written agreement|by agreement
      force majeure|cure|warranty|insurance|policy|policies|delay*|credit|registration*
      negotiat*|discuss*
      during the .. term &! (automatic*|successive|option)
      confidential*|surviv*|compet*|solicit*
    never: |
      (no|not) [_] [_] [_] (right|option|obligation) .. (renew*|extend*)
      (shall|will|does|is) not [be] [automatically] (renew*|extended) &! unless
      (confidential*|obligations|restrictions) .. (continu*|surviv*) &! renew*

  notice_period_to_terminate_renewal:
    name: Notice to prevent renewal
    says: |
      (renew*|extend*|continu*) & unless ... ({notice}|terminat*|cancel*|in writing) & (days|months|day|month|prior to|before) & (automatic*|successive|additional|renew*|year to year)
      {notice} .. (non renewal|nonrenewal|not to (renew|extend)|not .. renew*) & {unit}
      (not to (renew|extend)|non renewal|nonrenewal|not (wish|desire|intend) to (renew|extend)) & {notice} & {unit}
      (after|following) the initial term ... terminat* ... {notice} & {unit}
    suggests: |
      {notice} ... (prior to|before) the (end|expir*) of .. term & (terminat*|cancel*)
    headings: renew*|term
    supports: |
      then current|renewal term

  governing_law:
    name: Governing law
    says: |
      (governed|construed|interpreted|enforced|determined|controlled|decided|resolved) ... (law|laws) (of|in force in|applicable (in|to)) & {subject}
      (governed|construed|interpreted|controlled) .. (by|under|with|to) .. (law|laws|statutes) & {subject}
      (law|laws) ... (govern|governs|shall control|will control) & ({agreement}|hereof|hereunder|interpretation|validity|dispute*)
      (governing|applicable|proper) law .. (shall be|is|will be) .. (law|laws|that of)
      {this_agreement} .. subject to [the] [_] (law|laws) of
      {this_agreement} .. subject to !(applicable|any|all|the|such) _ [_] law
      ({this_agreement}|it) .. (made|entered into) (under|pursuant to|in accordance with) [the] (law|laws) of
      (law|laws) of [the] (state|commonwealth|province) ... (apply|applies|be applied)
      {shall} apply the [substantive|internal] (law|laws) of
    suggests: |
      (law|laws) of ... (shall|will) (apply|be applied|be applicable|prevail)
      (governed|construed|interpreted) .. (law|laws)
      {this_agreement} .. (made|subject to|under) .. (law|laws)
      _ law (applies|shall apply|will apply|governs)
    headings: governing|choice of law|applicable law*|law|laws|jurisdiction
    supports: |
      (conflict*|choice) of (law|laws)
      (law|laws) of [the] (state|commonwealth|province|republic|england|people's)
      {this_agreement} .. (governed|construed)
    doubts: |
      arbitrat* &! {this_agreement} .. (governed|construed|subject to)
      (organized|organised|incorporated|existing|formed) .. under the laws
      (applicable|such|any|all) (law|laws) !of &! (law|laws) of
      nothing
    never: |
      (invalid|unenforceable|illegal) &! governed

  most_favored_nation:
    name: Most favoured nation
    says: |
      most (favored|favoured)
      (no|not) [be] less (favorable|favourable) .. than ... ({third_party}|any other|customers)
      (more (favorable|favourable|advantageous)|lower (price*|rate*|fee*)|better (price*|terms|pricing)) & {third_party} & (offer*|extend*|entitled|reduce*|adjust*|same) & (price*|pricing|rate*|fee*|royalt*)
      {shall_not} .. (higher|greater|more) .. than ... other (customers|clients|licensees|distributors)
      (price*|pricing|rates|fees) ... (at least as (favorable|favourable|low)|as low as|no (higher|greater) than) ... ({third_party}|any other)
    suggests: |
      (lowest|best) (price*|rate*|pricing) .. (offer*|charge*|available)
    headings: favored|favoured|price protection|best price
    supports: |
      {third_party}
    never: |
      first (refusal|offer|negotiation)

  non_compete:
    name: Non-compete
    says: |
      {shall_not} ... (compete|competes|competing|in competition|competitive (with|to|goods|line*|brand*|product*|business*|service*|activit*)|competition with) &! (solicit* .. employ*|confidential information)
      {shall_not} ... (engage*|own|operate|carry on|participate|invest|manage|interest in|sell|market|distribute|promote|manufacture|develop|endorse|represent|advertis*|work|services) ... (competitor*|competitive)
      {shall_not} ... (engage*|own|operate|carry on|conduct|participate|interest*) ... ((business*|restaurant*|enterprise*|store*|venture) .. (similar|same as|the same)|(similar|same) [_] (business*|restaurant*|enterprise*))
      {shall_not} ... ... (competes|compete with|in competition with|competitive with|competing (product*|business*|service*)) & directly or indirectly
      (non compet*|noncompet*|not to compete) (period|covenant*|obligation*|restriction*) ... {shall_not}
      {shall_not} ... (sell|market|distribute|promote|manufacture|make|develop|offer|deal in|represent) .. (product*|goods|service*) .. (similar to|same as|substitut*) &! (confusing*|trademark*|marks)
      {shall_not} ... (endorse|appear|advertis*|promote|wear) .. any other (brand*|manufacturer*|compan*)
      {shall_not} .. directly or indirectly ... (in partnership|jointly|principal|shareholder|stockholder|own account) ... ... (carry on|engage* in|be (engaged|concerned|interested) in) &! (solicit* .. employ*|confidential information)
    suggests: |
      {shall_not} ... (sell|market|distribute|promote|solicit|advertise|export|operate|seek) ... outside [of] [the|its|your] [_] (territory|field|area)
      {shall_not} ... (sell|market|distribute|promote|manufacture|develop|commerciali*|endorse|offer|represent|provide|wear) ... (similar|same|comparable|equivalent|any other|substitut*) .. (product*|service*|goods|brand*|program*)
      {shall_not} ... directly or indirectly ... (engage in|own|operate|develop|manufacture|commerciali*|research|sell|market|carry on)
      {shall_not} ... (competitor*|competitive|competition)
      {shall_not} .. (itself|for itself|own account|alone or) ... (develop*|manufactur*|commerciali*|sell|market)
      {shall_not} .. (research|develop|manufacture|commerciali*|exploit) .. any [_] (product*|compound*) ... (field|territory|target|indication*)
      {shall_not} .. (carry on|engage in|conduct|operate|enter) .. business*
      {shall_not} .. (develop|manufacture|sell|market) .. (for itself|own account)
    headings: non compet*|noncompet*|compet*|restrictive covenant*|exclusivity|restraint
    supports: |
      directly or indirectly
      (during|throughout) .. (term|period)|for a period of|(after|following) .. {ending}
      territory|radius|miles|anywhere
      (with|through) [a|any] third part*
      for .. years .. (after|following|from)|(except|other than) (under|pursuant to) this
    doubts: |
      reverse engineer*|decompil*|disassembl*
      assign|assignment|successor*
      confidential information|disclos*
      (solicit*|hire|recruit*|induce*) .. employ*
      trademark*|marks|domain name*|confusing*
    never: |
      nothing ... (prevent*|prohibit*|restrict*|limit*|preclude*|construed)
      (shall|will|does|do) not [be] [deemed to|construed to] (apply|prevent|prohibit|preclude|restrict|limit) &! directly or indirectly
      (unfair competition|competition (law|laws)|competitive (price*|pricing|rate*|bid*)) &! (compete|competing|competitor*)
      (solicit*|hire) .. employ* &! (compet*|customer*|business)
      (neither|not|no) .. be (restricted|prevented|prohibited|precluded)

  exclusivity:
    name: Exclusivity
    says: |
      (grant*|appoint*|designat*|engage*|retain*) ... (!(non|not|not an|not be|non sole and) exclusive) .. ({licence}|right*|distribut*|agent|reseller|supplier|provider|dealer|representative|basis|franchise*|sponsor*|partner*|manufacturer)
      (be|is|as|become|remain) [the|its|an|a|your|our|_ s|_ _ s] [sole and] exclusive .. (distributor*|supplier|provider|reseller|agent|dealer|manufacturer|sponsor|partner|licensee|representative|vendor|source|retailer|purchaser|customer|carrier|marketer|promoter)
      (be|as) (the|its|_ s) (sole|only) !(responsibility|property|cost|expense|discretion) [_] [_] (distributor|supplier|provider|reseller|manufacturer|sponsor|vendor|source)
      (have|has) (the|an) [sole and] exclusive [_] (right|rights|{licence}) .. (sell|market|distribute|promote|use|manufacture|supply|purchase|provide|commerciali*|develop|exploit|operate|offer)
      (purchase|buy|obtain|procure|order|source) ... (!non exclusively) (from|through)
      {shall} .. ((purchase|buy|obtain|procure|source) .. (only|solely) from|(sell|distribute|market) .. (only|solely) through)
      {shall} .. (manufacture|produce|supply|sell) .. (solely|only) (for|to) & no other
      {shall} (use|wear|play|promote|feature|endorse) .. exclusively !(for|to|in connection|in accordance)
      {shall_not} ... (enter into|make|grant) .. (similar|like|comparable) [_] (agreement*|arrangement*|relationship*|rights) .. (with|to) .. (other|another|third|competitor*)
      {shall_not} .. (license|authorize|authorise|permit|appoint|franchise) (anyone|others|any other|another|any third) .. to (establish|operate|open|sell|distribute|market|manufacture) & (territory|area|field|market)
      {shall} .. (sell|supply|work|deal|provide !that|manufacture|distribute|offer|market) .. (!non exclusively) (to|for|with|through) &! (use|used|purpose*)
      (right*|{licence}|appointment) .. (is|are|shall be|will be) exclusive !(of|property|remed*) & (grant*|{licence}|appoint*|territory)
      {shall} (!non exclusively) (purchase|buy|use|sell|supply|provide|promote|source|market|distribute|manufacture)
      (purchase|buy|obtain|procure|order|take|supply) .. (all [of] (its|their|_ s|the _ s|such)|100 %|entire) .. (requirements|needs)
      (on an|on a sole and) exclusive basis
      {shall_not} ... (appoint|authorize|authorise|license|grant) .. (any other|another|other|any third|a third|any additional) .. (distributor*|reseller*|agent*|dealer*|franchise*|representative*|(right*|{licence}|to) .. (sell|distribute|market|operate|manufacture|promote|establish))
      ({licence}|rights) granted ... (will|shall) .. be exclusive !(of|property|remed*)
    suggests: |
      {shall_not} ... (sell|supply|provide|license|distribute|market|manufacture|endorse|grant|offer|perform|render) ... (to|for|with) [any|a] {third_party}
      {shall_not} ... (purchase|buy|obtain|procure|source) ... from [any|a] {third_party}
      {shall_not} ... (enter into|collaborate|work|contract|partner) ... with [any|a] {third_party}
      (!(non|not|not an) exclusive) [_] [_] [_] [_] ({licence}|distributor*|supplier|provider|rights to|right to|arrangement|relationship|territory)
      (shall|will) (be|remain) exclusive !(of|property|remed*)
      (have|has|granted|grants|retain|maintain) .. exclusivity
      {shall_not} ... (grant|license|give) ... (to [any|a] {third_party}|any (third party|other person)) ... (right*|{licence})
      {shall_not} ... (permit|allow|authorize|display|sell|accept) .. (advertis*|sponsor*|promot*) .. (competitor*|any other)
    headings: (!(non|no) exclusiv*)
    supports: |
      territory|field
      hereby (grant*|appoint*)
      (!(non|no) exclusivity)
      (during|throughout) the [_] (term|period) & {shall_not}
    doubts: |
      confidential information|disclos*
      sublicen* .. (without|except)|assign|reverse engineer*|rent|lease
      {recital}
      option|negotiat*
      {definition}
      (non exclusive|nonexclusive) &! (an|the) exclusive
      (approved|authorized|authorised) (supplier*|vendor*|source*)
      reserves the right to (grant|appoint)
    never: |
      exclusive (jurisdiction|venue|forum|remed*|property|owner*|liability|responsibility|control|of|means|method|statement|benefit|right title|and sole remed*) &! exclusive [_] [_] [_] ({licence}|distributor|right to)
      exclusive right .. to (control|defend|prosecute|enforce|bring|settle|file|determine|institute)
      nothing ... (exclusive|exclusivity|prevent*|prohibit*|restrict*)
      (no|not|any) .. (exclusive|exclusivity) &! (hereby|{shall_not} .. (appoint|grant|sell|license)|exclusive (distributor|supplier|provider|{licence}))
      exclusive (property|owner*) &! (hereby|grants|appoint*|exclusive [_] [_] (license|licence|distributor|right to))

  no_solicit_of_customers:
    name: No soliciting of customers
    says: |
      {shall_not} ... (solicit*|divert*|entice*|induce*|canvass*|call on|take away|interfere*) ... (customer|customers|client|clients|supplier*|subscribers|accounts|business partner*) &! (employ*|outside)
      {shall_not} ... (solicit*|divert*|entice*|induce*|canvass*|take away) (any|the) [_] [_] (customer|customers|client|clients|business or customer)
    headings: solicit*|nonsolicit*
    supports: |
      directly or indirectly

  competitive_restriction_exception:
    name: Exceptions to competitive restrictions
    says: |
      (nothing|(shall|will|does|do) not [be] [deemed to|construed to] (apply|prevent|prohibit|preclude|restrict|limit)) & (compete|competing|competitive|competitor*|non compet*|(!non exclusivity)) & (foregoing|this (section|clause|paragraph|article)|provided|notwithstanding|restriction*)
      (own*|hold*|acquir*|purchas*|invest*) ... (less than|not more than|no more than|up to|not exceed*) .. (%|percent) & (publicly|public|exchange|listed|traded|passive)
      (notwithstanding|except|provided however) & (!non exclusivity|exclusive (right*|{licence})) & (may|retain*|reserve*|free to|right to)
    suggests: |
      notwithstanding ... (may|free to|permitted|retain*|reserve*|not (apply|prevent|prohibit|restrict|preclude))
      (nothing|foregoing|restriction*) ... (prevent*|prohibit*|preclude*|restrict|not apply)
    headings: non compet*|noncompet*|competition|(!(non|no) exclusivity)|restrictive covenant*
    doubts: |
      confidential information|disclos*
      general (advertis*|solicitation*)

  no_solicit_of_employees:
    name: No soliciting of employees
    says: |
      {shall_not} ... (solicit*|hire|recruit*|entice*|induce*|poach*|employ|offer employment|encourage) ... (employee|employees|personnel|staff|employed by|employment)
    suggests: |
      (solicit*|hire|hires|recruit*|entice*|induce*) ... (employee|employees|personnel|employed by) & (without .. {consent}|leave|terminate)
    headings: solicit*|nonsolicit*|hire|hiring|poach*
    supports: |
      directly or indirectly|for a period|(after|following) .. {ending}
    never: |
      debar*|child|forced|discriminat*

  non_disparagement:
    name: Non-disparagement
    says: |
      ({shall_not}|no) ... (disparag*|denigrat*|derogatory|defame|tarnish*|disrepute)
      {shall_not} ... (statement*|remark*|comment*) ... (negative*|harm*|damag*|detrimental|adverse*) .. (reputation|goodwill|image)
      {shall_not} ... (harm*|damag*|injur*|prejudic*|impair*|adversely affect|jeopardi*|detrimental|reflect* .. (adversely|unfavorably|negatively)) .. (reputation|goodwill|good name)
    headings: disparag*|nondisparag*

  termination_for_convenience:
    name: Termination for convenience
    says: |
      (terminat*|cancel*) ... (for [its] [own] convenience|without cause|for (any|no) reason or|or (for no|no|without) reason|without (any|giving any|giving a|giving|assigning any|stating a) reason|at will|without reason)
      (without cause|for convenience|for any [or no] reason) .. ({may}) .. terminat*
      {may} .. {terminate} ... (at any time|for any reason|in its [sole] discretion) &! ({fault}|{condition})
      {may} .. at any time .. (terminate|cancel) &! ({fault}|{condition})
      {may} .. {terminate} ... (upon|on|by|with|giving|after|providing) ... (days|months|day|month|year|weeks) .. {notice} &! ({fault}|{condition})
      {may} .. {terminate} ... {notice} .. (at least|not less than|no less than|of) .. {unit} &! ({fault}|{condition})
      (terminable|(until|unless) [sooner|earlier] terminated by (either|any|one)) ... {unit} .. {notice} &! ({fault}|renew*)
      (upon|on|by|with|giving|after) .. {unit} .. {notice} .. {may} .. {terminate} &! ({fault}|{condition})
      {may} .. {terminate} & or .. (at any time|for any reason) .. (upon|on|by|with) .. {unit} .. {notice} &! (cure|cured|remed*)
      {may} .. {terminate} .. for any reason !(set forth|specified|listed|described)
      (desire*|wish*|elect*|choose*|intend*) to terminate .. {this_agreement} ... {unit} .. {notice} &! ({fault}|renew*)
      ({may} .. {terminate}|terminable) ... ... or [_] (upon|on|by giving|with) .. {unit} .. {notice} &! (cure|cured|remed*|{notice} .. (if|in the event|of .. (breach|default)))
      {may} .. {terminate} .. by (either|any) ... ... (giving|providing|upon) ... {unit} .. {notice} &! ({fault}|{condition})
    suggests: |
      {may} .. (terminate|cancel|be terminated) ... {notice} & ({unit}|either party|any party|discretion) &! ({fault}|{condition})
      {may} .. (terminate|cancel|be terminated) ... (at any time|for any reason) & {notice} &! {fault}
    headings: convenience|without cause|voluntary|at will|by notice
    supports: |
      terminate {this_agreement}|{this_agreement} .. terminated
      (days|months) .. {notice}
    doubts: |
      (terminate|cancel) .. (order|orders|policy|policies|insurance|account|access|employee*|the service) &! terminate this
      (prior to|before) the (end|expir*) of|renewal|renew
      ^ [_] [_] (if|in the event|upon|following|on) ... terminat* .. (without cause|for convenience|for any reason)
      ({shall} pay|reimburse*|refund*|entitled to receive)
      (as follows|the following) $
      (terminate|terminated) .. (pursuant to|in accordance with|as provided in|under) (section|clause|article|paragraph) &! {unit} .. {notice}
      within .. {unit} (of|after|following) .. (receipt|receiving|such)
    never: |
      (may|shall|can) not .. (terminate|be terminated) &! {notice}
      (change (of|in) control|insurer*|{survival})
      (mutual*|by [written] (agreement|consent)) &! ({notice}|convenience|without cause)
      {terminate} &! ({agreement}|{notice}|convenience|cause|relationship|engagement|services)
      (neither|no) party (may|shall|can) .. terminate &! (except|other than|until|unless)
      (terminate|cancel) [any|a|an|the] [_] (order|orders) &! terminate this
      (termination|expiration|expiry) .. for any reason &! ({may} .. {terminate}|terminable|for convenience)

  rofr_rofo_rofn:
    name: Right of first refusal, offer or negotiation
    says: |
      (right*|option) (of|to) first (refusal|offer|negotiat*)|first (right|option|opportunity) (of|to)|rofr|rofo|rofn|pre emptive right*|preemptive right*|right to match|first refusal
      (shall|will|must) first offer
      (right|option) ... (same terms|match) & (bona fide|third party) .. offer
    suggests: |
      (exclusive option|option to (purchase|acquire|license|obtain|negotiate))
      (before|prior to) (offering|entering|granting|selling|licensing) ... {third_party} & (offer*|negotiat*)
    headings: first (refusal|offer|negotiation)|option
    supports: |
      (grant*|shall have|will have)
    doubts: |
      waive*|not (apply|exercise)|free (of|from)
    never: |
      (lien|liens|encumbrance*) & (pledge*|security interest*)

  change_of_control:
    name: Change of control
    says: |
      change* (of|in) [the] [_] [_] (control|ownership) & (terminat*|{consent}|{notice}|deemed .. assignment|default) &! without .. {consent} .. (to|in connection with) .. (successor|affiliate)
      {control} ... (deemed|considered|constitute*|treated as) .. (assignment|transfer)
      (assignment|transfer) .. (include*|deemed) ... (change (of|in) (control|ownership)|merger|voting (stock|shares|securities)|controlling interest)
      {may} .. terminat* ... {control} &! (bankrupt*|insolven*|creditors|receiver|assign)
      {control} ... {may} .. terminat* &! (bankrupt*|insolven*|creditors|receiver|assign)
      {shall_not} ... (sell|transfer|issue|assign|pledge|encumber|dispose) .. (controlling interest|ownership interest*|equity interest*|voting (stock|securities)|(interest|shares|stock) (in|of) (franchisee|you|licensee|distributor)) & {consent}
      (transfer|sale) of .. (ownership|controlling|equity|majority) [_] (interest*|stock|shares) ... ({consent}|terminat*)
      {shall} .. {notice} .. (before|prior to|of|after|following|event of) .. (merger|sale of (its|all or substantially)|change* (of|in) .. (ownership|control)) &! assign*
      (upon|following|after|event of) .. change (of|in) control ... (end|cease|lapse|expire|convert*)
    suggests: |
      {control} & (terminat*|default) &! (bankrupt*|insolven*|creditors|receiver|assign*)
      {shall_not} ... (merge|consolidate|(sell|transfer|issue) .. (stock|shares|equity|ownership interest*|controlling interest)) & {consent}
      (assign*|transfer*) .. (by|through|including|whether) .. (merger|change (of|in) control|sale of (stock|shares)) & {consent} &! (except|provided|may assign)
      {control} & ({shall} .. (notify|give .. notice|provide .. notice)|(prior|written) {consent}) &! (bankrupt*|insolven*|assign*)
      (automatic* terminat*|terminat* automatic*) .. (event of|upon) [its|an|any] assignment
      (assign*|transfer*) & {control} & (competitor*|{notice}) & (provided|except|unless)
    headings: change (of|in) (control|ownership)|merger|acquisition|ownership
    supports: |
      change* (of|in) (control|ownership)
      competitor*|(50|fifty) (%|percent)|majority
    doubts: |
      {definition}
      severance|salary|vest*|good reason
      {may} [_] [_] assign|{may} be assigned
    never: |
      (entire agreement|supersede*|merged (herein|into this|in this)|merges all)
      (not|no) .. (deemed|considered|constitute*) .. assignment
      (severance|salary|good reason) & employment
      assign* ... (except|other than) ... {control} &! (terminat*|competitor*|{notice}|deemed)

  anti_assignment:
    name: Restriction on assignment
    says: |
      {shall_not} ... (assign|assigned|transfer|transferred|delegate|delegated|novate) ... ({agreement}|hereunder|obligations|duties|rights) & ({consent}|assign|assigned)
      ({agreement}|rights|obligations) ... ({shall_not}|not) .. (assigned|assignable|transferable|transferred)
      (neither|no) ... (may|shall|will|can) .. be [_] [_] (assigned|transferred|delegated)
      (assign|assignment|assigned) ... (without|with|requires|require|subject to|only) .. {consent} & ({agreement}|hereunder|rights|obligations)
      (attempt*|purport*) .. (assign*|transfer*) ... (void|null|no (force|effect)|invalid)
      no (assignment|transfer) .. ({agreement}|rights|hereof|hereunder)
      {this_agreement} .. ((is|are) personal|non assignable|nonassignable|non transferable)
      {shall_not} .. transfer .. ({this_agreement}|(rights|obligations|interest) (under|in) this)
      automatic* & terminat* .. (event of|upon) [its|an|any] assignment !for
      assignment .. (is|are|shall be) [expressly|strictly] (prohibited|forbidden|not permitted)
      {consent} .. (before|prior to|for|to) [any] (assigning|assignment|assign) & {this_agreement} &! (without|no) .. {consent}
    suggests: |
      (assign|assignment|assigned) ... ({consent}|{notice}|void)
      terminat* .. (event of|upon) [its|an|any] assignment !for
      {shall_not} .. (assign|subcontract)
    headings: assign*|transfer*|successors|nonassign*
    supports: |
      (assign|transfer) ... {this_agreement}|{this_agreement} ... (assigned|assignable)
      without .. {consent}
      (rights|obligations|duties) .. (hereunder|under this)
      (assignment|assign) ... void
    doubts: |
      hereby (grant*|assign*)
      (assign|assigned) .. (personnel|employee*|staff)|reverse engineer*
      represent* .. warrant*
      landlord*|assignment of the lease
    never: |
      benefit of .. creditors &! {consent}

  revenue_profit_sharing:
    name: Revenue or profit sharing
    says: |
      (%|percent|percentage|share|half) .. of .. (revenue*|profit*|net sales|gross sales|receipts|proceeds|net income|gross margin*|sales|premiums|commissions) & (pay*|paid|royalt*|entitled|receive|share*|remit*|retain*|fee|fees|split)
      (share|shared|split|divide*|allocate*|distribute*) .. (profit*|revenue*|proceeds) & (%|percent|equally|proportion*|basis|between)
      (profit*|revenue*) .. (shared|split|divided)
      {shall} pay .. royalt* ... (%|percent|per|net sales)
      {shall} pay .. (quarterly|monthly|running|continuing) royalt*
    suggests: |
      (revenue|profit) (share|sharing|split)
      (royalt*|commission*) .. (%|percent|per unit|net sales|net revenue*)
    headings: royalt*|revenue*|profit*|commission*
    supports: |
      {shall} pay
    doubts: |
      interest|audit*|liab*|report*|underpay*

  price_restrictions:
    name: Price restrictions
    says: |
      {shall_not} .. (increase|raise|be increased|reduce|lower) .. (price*|pricing|fee|fees|rates)
      (price*|fee|fees|rates) .. {shall_not} [be] (increase*|raised)
      (increase*|adjustment*) .. ({shall_not} exceed|not to exceed|no more than|not more than|limited to|capped) & (price*|fee|fees|rates|%|percent)
    suggests: |
      (price*|pricing|fee|fees) .. (remain|be|are) (fixed|firm|unchanged)
    headings: price*|pricing
    never: |
      insurance|liab*|interest

  minimum_commitment:
    name: Minimum commitment
    says: |
      minimum [_] [_] (level|purchase*|order*|quantit*|volume*|commitment*|royalt*|sales|guarantee*|revenue*|payment*|quota*|spend*|performance)
      {shall} .. (purchase !order*|buy|sell|spend|generate|achieve|produce|commit|open|set up|establish|make) .. (at least|a minimum|minimum|not less than|no less than|no fewer than) &! (insurance|{notice}|days prior|in advance)
      guarantee* .. minimum|take or pay|(annual|monthly|quarterly) minimum*
    suggests: |
      (at least|a minimum of|not less than|no less than) .. (units|impressions|hours|appearances|representatives|tons|% of .. (forecast|requirements))
      (sales|purchase) (target*|quota*)|shortfall
    headings: minimum*|quota*|commitment*
    supports: |
      (per|each|every) [calendar|contract] (year|quarter|month)|annual*
    never: |
      (no|not) .. minimum &! (fail*|if|less than)
      insurance|minimum wage

  volume_restriction:
    name: Volume restriction
    says: |
      (exceed*|in excess of|more than|above|beyond) .. (hours|users|units|transactions|calls|copies|visits|seats|volume|gb|bandwidth|impressions) & (additional|extra|overage|surcharge) .. (fee*|charge*|cost*|pay*|billed|rate*)
      (up to|maximum of|no more than|not more than|not to exceed|not exceed|limited to) .. (appearances|sessions|users|seats|production days|service days|hours (per|each|in|of)|days (per|each|in any))
      (session*|appearance*) .. (not more than|no more than|not to exceed|up to) .. (hours|days)
    suggests: |
      overage*|excess (usage|volume|use)
    supports: |
      fee*|charge*
    never: |
      {notice}|insurance|holiday*|sick*

  ip_ownership_assignment:
    name: Assignment of intellectual property
    says: |
      (hereby|{shall}) .. (assign|assigns|transfer !of|transfers|convey*) ... (right* title|title|ownership|all rights|{ip}) & {ip} &! ({shall_not} .. (assign|transfer)|assign this)
      (work|works) [made] for hire
      (created|developed|conceived|made|produced|prepared|generated|discovered|invented) ... (shall|will) .. (be|become|belong|vest) .. (property of|owned by|belong to|vest in|exclusive property|solely in|in the company) & {ip}
    suggests: |
      (shall|will) [solely|exclusively] own ... (created|developed|conceived|made|arising|resulting)
      {ip} ... (shall|will) .. (become|vest|belong)
    headings: ownership|invention*|work product|intellectual property|assignment of
    supports: |
      hereby [irrevocably] assign*
    doubts: |
      retain*|remain*|its own
      jointly

  joint_ip_ownership:
    name: Joint ownership of intellectual property
    says: |
      (jointly (own|owned|held|hold)|owned jointly|own jointly|joint (owner*|property|title)|co own*|undivided .. interest) & ({ip}|data|results|developed|content)
    suggests: |
      joint (invention*|patent*|ip|intellectual property|technology|know how) .. own*
    headings: joint*|ownership

  license_grant:
    name: Licence grant
    says: |
      (hereby grant*|grants|{shall} grant|is [hereby] granted|are [hereby] granted|we grant|you grant|do grant) ... {licence} & (to|license|licence)
      (hereby grant*|grants|{shall} grant|is [hereby] granted|we grant|you grant) ... (right|rights|permission) ... (use|reproduce|display|copy|exploit|broadcast|transmit|exhibit|publish|utilize|practice)
      hereby (licenses|licences|sublicenses)
      (shall|will) have (a|an|the) .. (exclusive|nonexclusive|royalty free|perpetual|worldwide|limited) .. {licence} (to|under)
      (give|gives|provides|provide|receives|receive|obtains) .. (a|an) .. (exclusive|nonexclusive|revocable|transferable|nontransferable|limited|royalty free|perpetual) .. (license|licence) (to|under)
      licenses to .. (use|right*)
      hereby grant* ... ... (license|licence|sublicense) (to|under)
      ({may}|authorize*|authorise*) .. use .. (name|names) .. (likeness|image)
    suggests: |
      (hereby grant*|grants) ... (right|rights) .. to .. (sell|market|distribute|promote|resell|manufacture|make)
      ({may}|authorize*|authorise*) .. (use|display|reproduce) .. (trademark*|marks|logo*|trade name*|likeness|software)
      {licence} [hereby] granted .. (is|are|shall be|include*)
    headings: licen*|grant*
    supports: |
      (exclusive|nonexclusive|royalty free|worldwide|perpetual|transferable|nontransferable|revocable|irrevocable|sublicensable)
      hereby grant*
      (may|right to) use .. (solely|only) & (trademark*|marks|logo*)
    doubts: |
      {recital}
      option to|security interest
      represent* .. warrant*
      {shall_not} .. use
      (leases|lease) and (lets|let)|easement|right of way|demise*
      (approve|disapprove|review) .. use &! grant*
    never: |
      (nothing|neither|no {licence}|no (right|rights|other)|not) .. (grant*|confer*|construed|deemed) &! hereby grant*
      nothing ... (grant*|confer*) &! hereby grant*
      (leases|demises) and lets &! {licence}

  non_transferable_license:
    name: Non-transferable licence
    says: |
      (non transfer*|nontransfer*|non assignable|nonassignable|non sublicen*|nonsublicen*|not (transferable|assignable|sublicensable)) & ({licence}|right to)
      {licence} .. ((is|are) personal|{shall_not} be (assigned|transferred|sublicensed))
    suggests: |
      {shall_not} .. (sublicense|sub license|assign|transfer) .. ({licence}|licensed|software|marks)
      (no|without [the|any]) right to (sublicense|sub license|grant sublicenses)
    headings: licen*|sublicen*
    supports: |
      grant*

  affiliate_license_licensor:
    name: Licence from the licensor's affiliates
    says: |
      (on behalf of|for) (itself|themselves) and .. grant* & {licence}
      and (its|their) (affiliates|subsidiaries) [hereby|each|shall] grant* & {licence}
      (cause|procure) .. (affiliates|subsidiaries|group) .. to grant & {licence}

  affiliate_license_licensee:
    name: Licence to the licensee's affiliates
    says: |
      grant* [to] .. and [to] [each of] (its|their) [_] (affiliates|subsidiaries) ... {licence}
      (right to|may) [grant] (sublicen*|sub licen*) .. to .. (affiliate*|subsidiaries)
      sublicensable .. (affiliate*|subsidiaries)

  unlimited_all_you_can_eat_license:
    name: Unlimited licence
    says: |
      unlimited [_] [_] (number|use|usage|users|copies|access|{licence}|right*|quantit*|calling|runs) &! liab*
      (enterprise [wide]|site) (license|licence)

  irrevocable_or_perpetual_license:
    name: Irrevocable or perpetual licence
    says: |
      (perpetual|irrevocable) ... (license|licence|licenses|sublicense|right to use)
      {licence} ... (perpetual|irrevocable|in perpetuity)
    supports: |
      grant*
    never: |
      attorney|letter of credit|jurisdiction

  source_code_escrow:
    name: Source code escrow
    says: |
      escrow* & (source code|source materials|deposit materials|software)

  post_termination_services:
    name: Obligations after termination
    says: |
      (upon|after|following|on|event of) .. {ending} ... (transition*|wind down|winding down|sell off|continue to (provide|supply|sell|perform|support|pay|honor|service|distribute|market)|repurchase|buy back|last time buy|remaining (inventory|stock))
      (transition (services|assistance|period)|sell off period|wind down period|termination assistance) & ({shall}|may)
      (upon|after|following|event of) .. {ending} ... (purchase|sell|transfer|assign|dispose|fulfill|complete) .. (inventory|inventories|stock|products|orders|materials|assets|equipment|right title)
      (upon|after|following|event of|time of) .. {ending} ... (option|right|entitled|may) ... (purchase|sell) .. (inventory|stock|assets|equipment|products)
      (retain|keep|maintain|preserve) ... records ... (after|following|thereafter) & {period} & ({ending}|term)
    suggests: |
      (upon|after|following|event of) .. {ending} ... {shall} .. (assist*|cooperate|transfer|assign|deliver|provide|pay)
      for .. {period} (after|following|from) .. {ending} & (maintain|retain|keep|provide|continue|support)
    headings: (effect*|consequence*|obligations|rights|duties) .. (termination|expiration)|post termination|transition*
    doubts: |
      confidential*|compet*|solicit*
      accrued|(amounts|fees|sums) .. (due|payable|owing)

  audit_rights:
    name: Audit rights
    says: |
      ({may}|permit*|allow*) ... (audit|inspect|examine) ... (books|records|accounts|facilit*|premises|plant|plants|operations|site|sites|ledgers|place of business|books of account)
      ({may}|permit*|allow*) ... review .. (books|records|accounts)
      (books|records|accounts|facilit*|premises) ... (open|available|subject|accessible) .. (inspection*|audit*|examination*|review)
      (right|rights|entitled|may) .. (to audit|audit|(conduct|perform|carry out|request|cause) .. (audit|audits))
      (access|enter|visit) ... (books|records|facilit*|premises) ... (audit*|inspect*|examin*|verif*)
      (books|records|facilit*|premises) .. (may|can) be (inspected|audited|examined)
      (make|made) available ... (books|records) ... (audit*|inspect*|examin*)
      (have|give|provide|grant|afford|allow|permit) .. access to .. (books|records)
      ({may}|permit*|allow*) ... (accountant*|accounting firm|auditor*) ... (audit|inspect|examine|verify|review|access)
      (audit|inspection|examination) (reveal*|disclose*|show*|indicate*|determine*) ... (underpa*|discrepanc*|deficienc*|understate*|overcharge*|error*)
      (permit*|allow*|{may}) .. (visit|enter) and (inspect|audit|observe)
      ({may}) ... have .. (books|records|accounts) .. (audited|examined|inspected)
      (books|records) .. {may} [_] [_] (examine|inspect|audit)
      (submit|consent|subject) to .. audits
      (furnish|produce|provide|available|open) .. (books|records) .. for (inspection|audit|examination|review)
    suggests: |
      (such|any|the|each) (audit|audits|inspection|inspections|examination) ... (business hours|expense|cost*|reveal*|disclose*|show*|once|{notice})
      ({may}|permit*|allow*) .. (inspect|audit|examine)
      (permit*|allow*) .. representative* .. enter .. (premises|facilit*)
    headings: audit*|inspection*|records|books
    supports: |
      (business|working|office) hours|reasonable times|reasonable .. {notice}
      verif*|compliance|accountant*|auditor*
      audit|audits
    doubts: |
      (reject*|nonconform*|non conform*|defect*|upon (delivery|receipt)|shipment)
      fda|regulatory (authorit*|agenc*)|governmental (authorit*|agenc*)|tax (authorit*|audit*|return*)
      audited (financial|statements)|audit committee
    never: |
      (no|not have [the|any]) right to (audit|inspect)

  uncapped_liability:
    name: Uncapped liability
    says: |
      (except*|excluding|other than|save) ... (indemni*|confidential*|gross negligence|willful|wilful|fraud*|infring*|breach of (section|article)|(section|sections|article) #) & (in no event|neither party|not be liable|no liability|not exceed|limited to) & ({indirect}|exceed|aggregate) & {liable}
      (limitation*|exclusion*|limits|cap) ... not [however] (apply|limit) & (liabilit*|damages|indemni*|gross negligence|willful|wilful|fraud*)
      nothing ... (limit*|exclude*|restrict*) ... (liability|indemnification) & (death|fraud*|negligence|indemni*|willful|wilful|injury)
      (unlimited|uncapped) liability|liability .. (unlimited|uncapped)
    suggests: |
      (foregoing|this section|section #) .. not (apply|limit)
    headings: limitation* .. (liabilit*|damages)

  cap_on_liability:
    name: Cap on liability
    says: |
      (liability|liabilities|damages|recovery) ... ({shall_not} .. (exceed|(more|greater) than)|not to exceed|(is|be|are) [strictly|expressly] limited (to|in)|(in no event|in no case|under no circumstances) .. (exceed|greater than|more than)|capped) & (liab*|recovery|damages)
      (in no event|under no circumstance*|in no case|neither) ... (liability|liable) ... (exceed*|in excess of|greater than|more than)
      (in no event|under no circumstance*|in no case|neither|no party|not [be] [held] (liable|responsible)|(no|not have any|not have) liability) ... {indirect} & ({liable}|entitled|recover*)
      (maximum|total|aggregate|cumulative|entire) [_] [_] liability ... (exceed*|limited|shall be|will be|equal)
      waive* ... (punitive|exemplary|consequential) ... (damages|losses)
      (not|no event) .. liable .. (in excess of|more than|greater than|exceeding)
      (no|any|all) .. (action|actions|claim|claims|suit) ... (brought|commenced|barred|instituted) ... (more than|within|later than) .. (year|years|months)
      {shall_not} .. (bring|commence|institute) .. (action|claim|suit) ... more than .. (year|years|months)
      ({shall_not}|disclaim*|exclude*) ... (liable|liability|recover*|entitled) ... ... {indirect} & (damages|loss|losses)
      {indirect} ... (excluded|disclaimed|waived|not be (recoverable|awarded))
      (sole|entire) [and exclusive] (liability|obligation) .. (sole|exclusive) remedy|(sole|exclusive) remedy .. (sole|entire) [and exclusive] liability
      (in no event|under no circumstance*) ... ... {indirect} .. damages
      liable (only|solely) for .. (direct|actual)|liable .. up to (a maximum|the amount)
      (claim|claims|action) .. (made|brought|asserted|filed) within .. (year|years|months) .. (barred|waived)
      (aggregate|total|maximum) .. indemni* .. ({shall_not} exceed|limited to)
    suggests: |
      (sole|exclusive|only) [and exclusive] (remedy|remedies|liability|recourse)
      not [be] liable ... (damages|loss|losses)
      liab* .. limited to
    headings: limitation* .. (liabilit*|damages|remed*|action*|claims)|(consequential|limited) (damages|liability)|liability (cap|limit*)|exclusion of
    supports: |
      (amount*|fees|price|sums|charges) .. (paid|payable|received)|aggregate
      {indirect}
      (sole|exclusive) [and exclusive] (remedy|remedies) & (refund*|credit*|replace*) & (sole and exclusive|liability)
    doubts: |
      (force majeure|beyond .. control|act* of god) &! {indirect}
      indemnif* .. hold .. harmless
    never: |
      limited liability (company|partnership|corporation) &! (exceed|{indirect})
      (insurance|insurer*) & (per occurrence|coverage|policy|deductible*) &! (in no event|{indirect})
      (including|include*) [but] [is|are] not [be] limited to &! (exceed*|{indirect}|(is|be) limited to)

  liquidated_damages:
    name: Liquidated damages
    says: |
      liquidated damage* &! ((not|no event) .. liable .. {indirect}|not [as|be|constitute] liquidated damages)
      (termination|cancellation|break up|breakup|exit|kill) (fee|fees|charge|charges|penalty|payment) & (pay*|paid|owe*|due|equal|liable|charged)
      not [as] a penalty|genuine pre estimate
      {shall} pay .. (a|as a|as) [contractual] penalty
      (if|in the event|upon|in case) ... (terminat*|cancel*) ... {shall} [immediately|promptly] pay ... (amount|sum|fee) equal to ... (remaining|remainder|unexpired|balance of the|months|%|percent) &! (salary|accrued|prorat*|pro rat*)
      as (agreed|stipulated|fixed) damages|(forfeit*|retain) .. as [a] penalty
      (early terminat*|terminat* .. (early|before the end|prior to the (end|expir*))) ... pay ... (remainder|remaining|unexpired) .. (term|period|months)
    suggests: |
      (if|in the event|upon|in case) ... (terminat*|cancel*) ... {shall} [immediately|promptly] pay ... (amount equal|sum equal|equal to|lump sum|remaining|remainder|a fee)
      penalty (of|equal|fee|in the amount)
    headings: liquidated|termination (fee*|payment*|charge*)|penalt*|early termination
    supports: |
      {shall} pay .. (liquidated|fee)|(per|each) (day|week) of delay
    doubts: |
      interest|late (payment*|fee*|charge*)
    never: |
      (without|no|not) [_] [_] [_] [_] (termination|cancellation) (fee|fees|charge|charges|penalty|payment)

  warranty_duration:
    name: Warranty period
    says: |
      warrant* ... (for|period of|within|during|until) .. ({unit}|shelf life) & (defect*|conform*|workmanship|specification*|perform*|error*|free from)
      for a period of .. {unit} ... (free (from|of) .. defect*|conform*) & warrant*
      warranty (period|term) .. ({unit}|{definition})
      {unit} [limited] warranty|{unit} ... the warranty period
    suggests: |
      (defect*|nonconform*|non conform*) & within .. {unit} .. (delivery|receipt|shipment|acceptance)
    headings: warrant*

  insurance:
    name: Insurance
    says: |
      (maintain*|carry|carries|obtain*|procur*|keep|purchase|secure|take out|have in (place|force|effect)|effect) ... (insurance|fidelity bond|(liability|omissions) (coverage|policy)) & ({shall}|required|responsible|warrants|represents)
      additional [named] insured*|loss payee
      (certificate* of insurance|insurance certificate*) & (provide*|furnish*|deliver*|suppl*|submit*|evidenc*|request*|send|give)
      {shall} .. (insure|be insured|keep .. insured) !that
      (general|product*|professional|public|automobile|employer's|employers) liability (insurance|coverage|policy) & (limit*|{shall}|amount*)
      (evidence|proof) of .. insurance
      (policy|policies) .. {shall} .. name ... insured*
    suggests: |
      insurance (polic*|coverage*)|per occurrence|self insur*
      {shall} .. (provide|furnish) .. insurance
    headings: insurance
    supports: |
      per (occurrence|claim)|not less than|at least|limits
      liability insurance|general liability|workers compensation|worker's compensation
    doubts: |
      freight|shipping|transit|taxes|duties
      (health|medical|life|dental|disability|unemployment|social|national|deposit) insurance
      (benefits|pension|withhold*)
    never: |
      insurance portability

  covenant_not_to_sue:
    name: Covenant not to sue
    says: |
      {shall_not} ... (contest|challenge|attack|dispute|oppose|impugn|question) ... (validity|ownership|title|enforceability|rights in|right in|{ip})
      (covenant*|agree*) not to (sue|assert|bring|institute)|covenant not to sue
      {shall_not} ... (impair*|jeopardi*) .. (right*|title|ownership|validity) & {ip}
    suggests: |
      (challenge*|contest*) .. (validity|ownership|enforceability) & {ip}
      {shall_not} .. (sue|institute|assert|commence) ... against
    headings: challenge*|contest*|sue|non assert*|petition
    supports: |
      terminat*

  third_party_beneficiary:
    name: Third-party beneficiary
    says: |
      (is|are|be|as) [a|an] [intended|express|deemed|intended express] third party beneficiar* &! (no third|not [_] [_] [_] [_] third party benef*|nothing|no (person|other|one))
      (except|other than) & third party beneficiar* & (indemni*|affiliates)
    suggests: |
      may enforce & (third part*|affiliate*|group compan*) &! (no|not)
    headings: third part*

  # Further categories, for playbooks.

  indemnity:
    name: Indemnity
    says: |
      ({shall}|hereby) .. (indemnif*|hold .. harmless)
    headings: indemn*
    supports: |
      defend|harmless

  confidentiality:
    name: Confidentiality
    says: |
      {shall_not} ... (disclose|divulge|reveal|use) ... (confidential|proprietary information|trade secret*)
      (keep|hold|maintain|treat|protect) ... (confidential|confidence|secret|confidentiality) & {shall}
      confidential information ... {shall_not} .. (disclose*|used)
    suggests: |
      confidential information|confidentiality
    headings: confiden*|non disclosure|nondisclosure|secrecy
    doubts: |
      {definition}
      confidential treatment

  price:
    name: Price
    says: |
      (total|contract|purchase) (price|value|sum|amount|fee|fees) .. (is|shall be|will be|of)
      (price|prices|fee|fees|rent|salary|consideration|compensation) .. (is|are|shall be|will be|of) .. (usd|rmb|cny|eur|gbp|#|set (forth|out))
    suggests: |
      {shall} pay .. (price|fee|fees|rent|salary)
    headings: price*|fee|fees|rent|compensation|consideration|salary|remuneration

  payment:
    name: Payment
    says: |
      (pay|paid|payable|payment*|due) ... (within|no later than|net) .. days & (invoice*|receipt|delivery|acceptance|month|signing|price|fee*)
      (payable|paid|pay) .. (in advance|in arrears|monthly|quarterly|annually|instalments|installments|on signing|upon (signing|delivery|acceptance))
    suggests: |
      {shall} (pay|be paid|invoice)|payable
    headings: pay*|invoic*|billing

  delivery:
    name: Delivery
    says: |
      {shall} .. (deliver|ship|be delivered|be shipped) .. (goods|product*|equipment|deliverables|within|by|no later)
      fob|cif|exw|fca|ddp|dap|ex works|incoterms
    suggests: |
      deliver*|shipment*
    headings: deliver*|ship*
    never: |
      {notice} .. deliver*|execut* and deliver*

  acceptance:
    name: Acceptance
    says: |
      acceptance (test*|criteria|period|certificate|procedure*)|deemed [to have] [been] accepted
      (inspect|accept|reject) .. (goods|product*|deliverable*|equipment|shipment*) & within .. days
    suggests: |
      accept*|reject*|inspect*
    headings: acceptance|inspection|rejection

  quality:
    name: Quality
    says: |
      (goods|product*|services|equipment|deliverables) .. {shall} .. (conform|comply|meet) .. (specification*|standard*|sample*)
    suggests: |
      quality|specifications|service level*
    headings: quality|specification*|service level*|standards

  warranty:
    name: Warranty
    says: |
      warrants ... (defect*|conform*|workman*|specification*|merchantab*|infring*)
      (disclaim*|as is|makes no) ... warrant*|warranty period
    suggests: |
      warrant*
    headings: warrant*

  risk_and_title:
    name: Risk and title
    says: |
      (risk of loss|risk in|title to|title and risk|risk and title|ownership of the (goods|products)) ... (pass*|transfer*|remain*|borne)
      bear .. risk of (loss|damage)
    never: |
      {ip}

  dispute_resolution:
    name: Dispute resolution
    says: |
      (dispute*|controvers*|claim*) ... (resolved|settled|referred|submitted|determined|brought|decided) ... (arbitrat*|court*|mediat*)
      (submit*|consent*) .. jurisdiction|(exclusive|nonexclusive) (jurisdiction|venue)
    suggests: |
      arbitrat*|court*|mediat*
    headings: dispute*|arbitration|jurisdiction|venue|forum

  force_majeure:
    name: Force majeure
    says: |
      force majeure & ({liable}|excused|delay*|suspend*|{definition})
      act* of god|beyond .. reasonable control

  breach:
    name: Breach
    says: |
      (breach*|default*|fail* to) ... ({shall} .. (pay|compensate|be liable|bear)|entitled to .. damages)
      material* breach* ... (cure*|remed*)|event* of default
    suggests: |
      breach*|default*
    headings: breach|default|remedies

  data_protection:
    name: Data protection
    says: |
      personal (data|information) & (process*|protect*|secur*|transfer*|comply|collect*)
      data protection|gdpr|hipaa|(data|security) breach|privacy (law*|polic*)
    headings: data|privacy

  intellectual_property:
    name: Intellectual property
    says: |
      (intellectual property|patent*|copyright*|trademark*) ... (own|owns|owned|property of|belong*|vest*|retain*|remain*)
      (own|owns|retain*|ownership) ... (intellectual property|patent*|copyright*|trademark*)
    suggests: |
      intellectual property
    headings: intellectual property|ownership|proprietary rights

  termination:
    name: Termination
    says: |
      {may} .. terminate .. {agreement}
      {this_agreement} .. (may be terminated|(shall|will) [automatically|immediately] terminate)
    headings: terminat*
    supports: |
      {fault}

  notices:
    name: Notices
    says: |
      (notice|notices) ... (shall|must|will) be .. (in writing|sent|delivered|addressed|deemed)
    headings: notice*
    supports: |
      mail|courier|email|address*

  subcontracting:
    name: Subcontracting
    says: |
      ({shall_not}|may) .. (subcontract|sub contract|sublet|sublease|(engage|use|appoint) .. subcontractor*)

  taxes:
    name: Taxes
    says: |
      (exclusive of|inclusive of|include*|exclude*|responsible for|bear|pay) .. (taxes|vat|value added tax|sales tax)
    headings: tax|taxes

  security:
    name: Security and guarantees
    says: |
      security (interest|deposit)|performance bond|earnest money|(hereby|unconditionally|irrevocably) guarant*
      (pledge*|mortgage*) .. as (security|collateral)

  interest:
    name: Interest
    says: |
      (bear*|accrue*|pay|charge*) .. interest .. (rate|%|percent)|interest (rate|at) .. (%|percent|rate)
