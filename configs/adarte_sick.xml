<?xml version="1.0" encoding="UTF-8"?>
<!-- adarte_sick.yaml in the EOP's format. The two give the same predictions. -->
<configuration>
  <section name="PlatformConfiguration">
    <property name="language">en</property>
    <property name="activatedLAP">spacy</property>
    <property name="knowledge">wordnet, catvar, verbocean</property>
    <property name="activatedEDA">adarte</property>
  </section>
  <section name="spacy">
    <property name="model">en_core_web_sm</property>
  </section>
  <section name="wordnet">
    <property name="lookup">lemma</property>
    <property name="phrases">false</property>
  </section>
  <section name="verbocean">
    <property name="min_score">13</property>
  </section>
  <section name="adarte">
    <property name="negative_pronouns">true</property>
    <property name="mark_links">true</property>
    <property name="classifier">svm</property>
    <subsection name="svm">
      <property name="kernel">poly</property>
      <property name="degree">2</property>
    </subsection>
  </section>
  <section name="data">
    <property name="train">sick:train, sick:trial</property>
    <property name="test">sick:test</property>
  </section>
</configuration>
