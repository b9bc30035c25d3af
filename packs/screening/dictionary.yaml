# The words that names are made of. Entries stand between commas, and `=` joins the spellings of one word.
# Case, accents, spaces and punctuation never count. Chinese is compared by its pinyin, so one script serves for both.

# They never tell two organisations apart.
legal_forms: >-
  ltd, limited, ltda, limitada, limitee, co, company, companies, cia, compania, companhia, compagnie, cie, corp, corporation,
  corporacion, inc, incorporated, llc, limited liability company, limited liability, llp, limited liability partnership, lp,
  limited partnership, plc, public limited company, pllc, pvt, private, private limited, private ltd, pte, pty, proprietary, na,
  national association, ulc, dac, sa, sociedad anonima, societe anonyme, sas, sac, saa, sal, sae, saog, saoc, sapi, sab, de cv, cv,
  de capital variable, s de rl, de rl, srl, sarl, sprl, bvba, sl, slu, sociedad limitada, sociedad de responsabilidad limitada,
  societe a responsabilite limitee, sociedad por acciones simplificada, s en c, scs, sca, sc, snc, eu, eirl, eurl, ca, spa,
  societa per azioni, lda, gmbh, gesellschaft mit beschrankter haftung, mbh, ag, aktiengesellschaft, kg, kgaa,
  kommanditgesellschaft, ohg, ug, ev, se, bv, besloten vennootschap, nv, naamloze vennootschap, ab, aktiebolag, as, asa, aps, oy,
  oyj, ou, uab, sia, doo, dd, ad, ood, eood, sro, spol, sp z oo, spolka akcyjna, spolka z ograniczona odpowiedzialnoscia, kft,
  zrt, nyrt, anonim sirketi, limited sirketi, sti, jsc, ojsc, cjsc, pjsc, pjs, psc, joint stock company, joint stock,
  open joint stock, closed joint stock, liability company, asociacion civil, ac,
  open joint stock company, closed joint stock company, public joint stock company, private joint stock company, ooo, oao, zao,
  pao, ao, tov, too, pat, fgup, gup, общество с ограниченной ответственностью, акционерное общество,
  открытое акционерное общество, закрытое акционерное общество, публичное акционерное общество,
  obshchestvo s ogranichennoi otvetstvennostyu, aktsionernoe obshchestvo, otkrytoe aktsionernoe obshchestvo,
  zakrytoe aktsionernoe obshchestvo, publichnoe aktsionernoe obshchestvo, fze, fzc, fzco, fz, dmcc, wll, bsc, ksc, qsc, est,
  societate cu raspundere limitata, societatea cu raspundere limitata, societate pe actiuni, societatea pe actiuni,
  societa a responsabilita limitata, societe par actions simplifiee, societe en commandite, sociedade anonima,
  sociedade limitada, sociedad anonima cerrada, sociedad anonima bursatil, spolecnost s rucenim omezenym, akciova spolecnost,
  spolka komandytowa, korlatolt felelossegu tarsasag, reszvenytarsasag, drustvo sa ogranicenom odgovornoscu,
  drustvo s ogranicenom odgovornoscu, akcionarsko drustvo, dionicko drustvo, uzdaroji akcine bendrove, akcine bendrove,
  sabiedriba ar ierobezotu atbildibu, akciju sabiedriba, osauhing, aktsiaselts, osakeyhtio, aksjeselskap, aktieselskab,
  anpartsselskab, besloten vennootschap met beperkte aansprakelijkheid, eingetragener verein, offene handelsgesellschaft,
  societas europaea, perseroan terbatas, free zone establishment, free zone company, with limited liability,
  private limited company, limited company, public company, proprietary limited, товариство з обмеженою відповідальністю,
  акціонерне товариство, товарищество с ограниченной ответственностью, непубличное акционерное общество,
  федеральное государственное унитарное предприятие, дружество с ограничена отговорност,
  sdn, bhd, sendirian, berhad, pt, tbk, kk, kabushiki kaisha, godo kaisha, 公司, 有限公司, 有限责任公司, 股份有限公司,
  股份公司, 股份, 总公司, 有限合伙, 普通合伙, 特殊普通合伙, 合伙企业, 株式会社, 有限会社, 合同会社, 주식회사

# Articles, links and titles, which may be left out.
fillers: >-
  the, of, and, for, in, de, del, la, las, los, le, les, du, des, da, do, dos, di, der, und, et, y, al, el, ul, bin, ben, ibn,
  bint, van, von, mr, mrs, ms, dr, prof, haji, hajji, mullah, maulavi, sheikh, shaykh, 先生, 女士

# One of two names may add these and still be the same business.
qualifiers: >-
  group = groupe = gruppe = grupo = gruppo = grp = 集团, holding = holdings = hldgs = 控股,
  international = intl = internacional = internationale = 国际, global, worldwide, overseas,
  branch = sucursal = 分公司 = 分行 = 支行 = fenhang = zhihang, representative office = 办事处 = 代表处

# One of two names may add a place. Two different places make two parties.
places: >-
  europe, asia, africa, america = americas, pacific, middle east, china = prc = 中国, hong kong = hk = 香港, macau = macao = 澳门,
  taiwan = 台湾, japan = 日本, korea = 韩国, singapore = 新加坡, malaysia, indonesia, thailand, vietnam, myanmar, india, pakistan,
  iran, iraq, syria, lebanon, turkey = turkiye, uae, dubai, russia = rus, moscow, ukraine, belarus, uk = united kingdom, london,
  ireland, france, germany = deutschland, italy = italia, spain = espana, netherlands = nederland, switzerland = suisse = schweiz,
  austria, cyprus, luxembourg, usa = us = united states, canada, mexico, panama, cuba, colombia, venezuela, brazil = brasil,
  australia, beijing = 北京, shanghai = 上海, tianjin = 天津, chongqing = 重庆, 河北, shanxi = shaanxi = 山西, 辽宁, 吉林, 黑龙江,
  江苏, 浙江, 安徽, 福建, 江西, 山东, 河南, 湖北, 湖南, 广东, 海南, 四川, 贵州, 云南, 甘肃, 青海, inner mongolia = 内蒙古,
  广西 = 广西壮族, tibet = xizang = 西藏, 宁夏 = 宁夏回族, 新疆 = 新疆维吾尔, 深圳, 广州, 东莞 = dongguan, 佛山, 珠海, 惠州, 中山,
  汕头, 杭州, 宁波, 温州, 绍兴, 嘉兴, 金华, 义乌, 南京, 苏州, 无锡, 常州, 南通, 徐州, 昆山, 武汉, 成都 = chengdu, 西安, 郑州, 洛阳,
  长沙 = changsha, 合肥, 福州, 厦门 = xiamen, 泉州, 济南, 青岛, 烟台, 潍坊, 威海, 沈阳, 大连, 丹东, 长春 = changchun,
  哈尔滨 = harbin, 石家庄, 唐山, 太原, 南昌, 南宁, 昆明, 贵阳, 兰州, 海口, 乌鲁木齐 = urumqi, 呼和浩特 = hohhot

# What may follow a place, and adds nothing to it.
after_places: city, province, 市, 省, 自治区, 特别行政区

# Too common to identify anyone. Two different trades make two parties.
trades: >-
  bank = banco = banque = banca = 银行 = yinhang, banking, trust = 信托, savings, credit, loan, finance = financial = 金融,
  capital = 资本, investment = investments = inversiones = 投资, securities = 证券, insurance = 保险, fund = 基金, leasing = 租赁,
  exchange, asset = assets = 资产, management = mgmt = 管理, partners, national = natl = nacional = nationale, state, federal, first,
  central, united, general, people = peoples = 人民, community, commercial, commerce = 商务, trading = trade = 贸易 = 商贸,
  import and export = import export = imp exp = 进出口, import, export, industry = industries = industrial = 实业 = 工业,
  technology = technologies = tech = 科技 = 技术, electronics = electronic = 电子, electric = electrical = 电气 = 电器,
  engineering = 工程, construction = 建设 = 建筑, development = 发展 = 开发, manufacturing = mfg = 制造, machinery = 机械,
  equipment = 设备, materials = material = 材料, chemical = chemicals = 化工, energy = 能源, power = 电力, oil, gas,
  petroleum = 石油, petrochemical = 石化, mining = 矿业, steel = 钢铁, metals = metal = 金属, shipping = 航运 = 船务 = 海运, marine,
  logistics = 物流, supply chain = 供应链, transport = transportation = 运输, airlines = airline = aviation = 航空,
  motor = motors = automobile = 汽车, pharmaceutical = pharmaceuticals = pharma = 医药 = 制药 = 药业, medical = 医疗, health,
  food = foods = 食品, agriculture = agricultural = 农业, textile = textiles = 纺织, real estate = 房地产 = 置业, properties = property,
  information = 信息, network = networks = 网络, software = 软件, communications = communication = 通信 = 通讯, media = 传媒,
  systems = system = 系统, solutions, services = service = servicios = 服务, consulting = 咨询, business, products = 制品, supply = supplies,
  enterprise = enterprises = 企业, factory = 工厂, association = assn = 协会, foundation = fundacion = 基金会, society,
  organization = organisation, institute = 研究所 = 研究院, university = 大学, centre = center = 中心, research, agency, office,
  department = dept, brothers = bros, sons = son

# Other spellings of one word, which the rules below do not bring together.
spellings: >-
  1 = one, 2 = two = ii, 3 = three = iii, 4 = four = iv, 5 = five, 6 = six, 7 = seven = vii, 8 = eight = viii, 9 = nine, 10 = ten,
  11 = eleven, 12 = twelve, 13 = thirteen, 14 = fourteen, 15 = fifteen, 16 = sixteen, 17 = seventeen, 18 = eighteen,
  19 = nineteen, 20 = twenty, 21 = twenty one, 22 = twenty two, 23 = twenty three, 24 = twenty four, 25 = twenty five,
  26 = twenty six, 27 = twenty seven, 28 = twenty eight, 29 = twenty nine, 30 = thirty, 31 = thirty one, 32 = thirty two,
  33 = thirty three, 34 = thirty four, 35 = thirty five, 36 = thirty six, 37 = thirty seven, 38 = thirty eight,
  39 = thirty nine, 40 = forty, 41 = forty one, 42 = forty two, 43 = forty three, 44 = forty four, 45 = forty five,
  46 = forty six, 47 = forty seven, 48 = forty eight, 49 = forty nine, 50 = fifty, 51 = fifty one, 52 = fifty two,
  53 = fifty three, 54 = fifty four, 55 = fifty five, 56 = fifty six, 57 = fifty seven, 58 = fifty eight, 59 = fifty nine,
  60 = sixty, 61 = sixty one, 62 = sixty two, 63 = sixty three, 64 = sixty four, 65 = sixty five, 66 = sixty six,
  67 = sixty seven, 68 = sixty eight, 69 = sixty nine, 70 = seventy, 71 = seventy one, 72 = seventy two, 73 = seventy three,
  74 = seventy four, 75 = seventy five, 76 = seventy six, 77 = seventy seven, 78 = seventy eight, 79 = seventy nine,
  80 = eighty, 81 = eighty one, 82 = eighty two, 83 = eighty three, 84 = eighty four, 85 = eighty five, 86 = eighty six,
  87 = eighty seven, 88 = eighty eight, 89 = eighty nine, 90 = ninety, 91 = ninety one, 92 = ninety two, 93 = ninety three,
  94 = ninety four, 95 = ninety five, 96 = ninety six, 97 = ninety seven, 98 = ninety eight, 99 = ninety nine,
  100 = hundred = one hundred,
  saint = st, junior = jr, muhammad = mohammed = mohammad = mohamed = mohamad = muhammed = mohd = mehmet,
  ahmad = ahmed = ahmet, abdul = abdel = abdal = abdoul, hussein = husayn = hossein = hussain, yusuf = youssef = yousef,
  alexander = aleksandr = alexandre = oleksandr, kim = gim, park = pak = bak, lee = ri = yi, choi = choe,
  zeng = 曾, shan = 单, xie = 解, qiu = 仇, zha = 查, piao = 朴, zhai = 翟, yue = 乐, chang = 长, hang = 行, chong = 重, lv = lyu = lu

# How transliterations differ. At each letter the first rule that fits is used, and then doubled letters count once.
sounds: >-
  shch = s, sch = s, tch = c, dzh = j, sh = s, ch = c, zh = j, dj = j, kh = h, gh = g, ph = f, th = t, dh = d, ck = k, ts = z, tz = z,
  ej = i, ij = i, yj = i, ou = u, oo = u, ee = i, ff = v, x = ks, q = k, c = k, w = v, y = i, e = i, o = u

# A number in a published list's remarks is an identifier, unless its label has one of these words.
not_identifiers: >-
  dob, pob, born, telephone, tel, phone, fax, mobile, email, website, linked, sanctions, section, sections, directive, order, date,
  model, arrested, box, address, expires, issued, aka, fka, nka, established, as, in, on, since, until

# The columns of a user's own list. Every column of names, aliases or identifiers that it has is read.
headings:
  id: id, entry id, list id, uid, ref, reference, 编号, 序号
  names: >-
    name, names, full name, legal name, primary name, entity name, entity, company name, company, organisation, organization,
    party, party name, supplier, supplier name, vendor, vendor name, customer, customer name, counterparty, english name,
    chinese name, 名称, 姓名, 企业名称, 公司名称, 单位名称, 主体名称, 客户名称, 供应商, 供应商名称, 中文名称, 英文名称,
    被执行人, 被执行人名称, 名稱, 公司名稱, 企業名稱, business name, busname, firm, firm name, organisation name,
    organization name, individual name, 当事人, 当事人名称, 失信被执行人, 借款人名称
  name_parts: first name, given name, middle name, last name, surname, family name
  aliases: alias, aliases, aka, also known as, other names, former name, trading name, trade name, dba, 别名, 曾用名, 简称, 別名
  identifiers: >-
    identifier, identifiers, registration, registration number, registration no, company number, tax id, tax number, vat number,
    lei, uscc, credit code, unified social credit code, passport, passport number, passport no, national id, id number,
    bank account, account, iban, 统一社会信用代码, 信用代码, 组织机构代码, 注册号, 税号, 纳税人识别号, 身份证号, 身份证号码,
    证件号码, 护照号, 护照号码, 银行账号, 账号, 統一社會信用代碼
  remarks: reason, programme, program, remarks, note, notes, 原因, 列入原因, 备注
