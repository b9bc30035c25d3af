# Worked out from the definitions, on fictional records. Records are in yuan, and cells in ten thousands.
cases:
  - name: Each band of days includes its last day
    period: 2024-12-31
    given:
      loans: |
        loan_id,currency,balance,status,borrower,product,used_in,grade,monthly,principal_days,interest_days
        1,CNY,10000,open,company,loan,mainland,normal,N,0,0
        2,CNY,20000,open,company,loan,mainland,special_mention,N,30,0
        3,CNY,40000,open,company,loan,mainland,special_mention,N,31,0
        4,CNY,80000,open,company,loan,mainland,special_mention,N,60,0
        5,CNY,160000,open,company,loan,mainland,special_mention,N,61,0
        6,CNY,320000,open,company,loan,mainland,special_mention,N,90,0
        7,CNY,640000,open,company,loan,mainland,substandard,N,91,0
        8,CNY,1280000,open,company,loan,mainland,substandard,N,180,0
        9,CNY,2560000,open,company,loan,mainland,substandard,N,181,0
        10,CNY,5120000,open,company,loan,mainland,substandard,N,270,0
        11,CNY,10240000,open,company,loan,mainland,doubtful,N,271,0
        12,CNY,20480000,open,company,loan,mainland,doubtful,N,360,0
        13,CNY,40960000,open,company,loan,mainland,loss,N,361,0
    expect: {"G11_I:4.1.A": 2, "G11_I:4.2.A": 12, "G11_I:4.3.A": 48, "G11_I:4.4.A": 192, "G11_I:4.5.A": 768,
             "G11_I:4.6.A": 3072, "G11_I:4.7.A": 4096, "G01_II:2.A": 8190, "G01_II:2.1.A": 8176, "G01_II:2.2.A": 8128}

  - name: The longer delay decides, and a monthly consumer loan counts in full only from day 91
    period: 2024-12-31
    given:
      loans: |
        loan_id,currency,balance,status,borrower,product,purpose,used_in,grade,monthly,principal_days,interest_days,missed_principal
        1,CNY,500000,open,company,loan,,mainland,special_mention,Y,20,60,10000
        2,CNY,300000,open,person,loan,car,mainland,special_mention,Y,90,90,20000
        3,CNY,700000,open,person,loan,car,mainland,substandard,Y,91,91,40000
        4,CNY,110000,open,person,loan,business,mainland,special_mention,Y,10,0,10000
        5,CNY,130000,open,person,loan,other,mainland,special_mention,N,10,0,10000
    expect: {"G11_I:4.1.A": 24, "G11_I:4.2.A": 50, "G11_I:4.3.A": 2, "G11_I:4.4.A": 70, "G01_II:2.1.A": 72}

  - name: A roll-over counts from the original maturity, and an extension does not
    period: 2024-12-31
    given:
      loans: |
        loan_id,currency,balance,status,borrower,product,used_in,grade,monthly,principal_days,interest_days,renewal,original_maturity
        1,CNY,10000,open,company,loan,mainland,substandard,N,5,0,roll_over,2024-10-01
        2,CNY,20000,open,company,loan,mainland,special_mention,N,5,0,extension,2024-10-01
        3,CNY,40000,open,company,loan,mainland,special_mention,N,0,0,roll_over,2024-10-02
        4,CNY,80000,open,company,loan,mainland,normal,N,0,0,roll_over,2025-01-15
    expect: {"G11_I:4.1.A": 2, "G11_I:4.3.A": 4, "G11_I:4.4.A": 1, "G11_I:4.A": 7}

  - name: The use of the money decides the row, and interbank business stays out of finance
    period: 2024-12-31
    given:
      loans: |
        loan_id,currency,balance,status,borrower,product,purpose,used_in,use_industry,borrower_industry,grade
        1,CNY,10000,open,company,loan,,mainland,K7010,C3011,normal
        2,CNY,20000,open,company,loan,,mainland,,C3011,normal
        3,CNY,40000,open,person,loan,business,mainland,F52,,normal
        4,CNY,80000,open,person,loan,home,mainland,K70,,normal
        5,CNY,160000,open,company,loan,,hong_kong,C30,C30,normal
        6,CNY,320000,open,institution,loan,,mainland,J66,J66,normal
        7,CNY,640000,open,institution,placement,,mainland,J66,J66,normal
        8,CNY,1280000,open,institution,bills_bought,,mainland,J66,J66,normal
        9,CNY,2560000,open,institution,discount,,mainland,J66,J66,normal
        10,CNY,5120000,written_off,company,loan,,mainland,C30,C30,loss
    expect: {"G11_I:2.11.A": 1, "G11_I:2.3.A": 2, "G11_I:2.6.A": 4, "G11_I:2.21.A": 8, "G11_I:3.A": 16,
             "G11_I:2.10.A": 32, "G11_I:2.22.A": 384, "G11_I:1.A": 447}

  - name: What a record does not settle is not guessed
    period: 2024-12-31
    given:
      loans: |
        loan_id,currency,balance,status,borrower,product,used_in,use_industry,grade,monthly,principal_days,interest_days,days_at_most
        1,CNY,10000,open,company,loan,mainland,N/A,special_mention,N,31,31,120
    expect: {"G11_I:2.A": 1, "G11_I:2.14.A": unsettled, "G11_I:2.21.A": 0, "G11_I:4.A": 1, "G11_I:4.1.A": 0,
             "G11_I:4.2.A": unsettled, "G01_II:2.2.A": unsettled, "G11_I:4.5.A": 0}

  - name: Yen are quoted by the hundred, and pounds cross through dollars
    period: 2024-12-31
    given:
      loans: |
        loan_id,currency,balance,status,borrower,product,used_in,grade
        1,JPY,1000000,open,company,loan,mainland,normal
        2,GBP,10000,open,company,loan,mainland,special_mention
        3,EUR,10000,open,company,loan,mainland,loss
      rates: |
        currency,units,rate,quoted_in
        USD,1,7.2,CNY
        JPY,100,4.6,CNY
        GBP,1,1.25,USD
    expect: {"G01_II:1.1.1.A": 4.6, "G01_II:1.1.2.A": 9, "G01_II:1.2.3.A": unsettled}

  - name: Equity stays at historical rates, and fiscal deposits are set off
    period: 2024-12-31
    given:
      trial_balance: |
        account,currency,debit,credit,historical_yuan
        1,USD,10000,,
        2,USD,,10000,65000
        3,CNY,30000,,
        4,CNY,,50000,
        1,CNY,20000,,
      account_mapping: |
        account,item,bears_interest
        1,1,N
        2,52,N
        3,net_fiscal,N
        4,net_fiscal,N
      rates: |
        currency,units,rate,quoted_in
        USD,1,7.2,CNY
    expect: {"G01:52.C": 6.5, "G01:65.C": 0.7, "G01:59.C": 7.2, "G01:23.C": 0, "G01:47.C": 2, "G01:25.C": 9.2, "G01:60.C": 9.2}

  - name: In 2022 on-lending funds are other liabilities
    period: 2022-12-31
    given:
      trial_balance: |
        account,currency,credit
        1,CNY,30000
      account_mapping: |
        account,item,bears_interest
        1,45,Y
    expect: {"G01:47.C": 3, "G01:49.C": 3}

  - name: In 2024 on-lending funds have a row of their own
    period: 2024-01-31
    given:
      trial_balance: |
        account,currency,credit
        1,CNY,30000
      account_mapping: |
        account,item,bears_interest
        1,45,Y
    expect: {"G01:45.C": 3, "G01:47.C": 0, "G01:49.C": 3}
