"""Common given names in many languages. One of them is a sign, never proof, that a phrase names a person."""

from readability_loaders.extraction.metadata.values import word_set

GIVEN_NAMES = word_set(
    """aakash aaron abby abdul abdullah abe abhishek abigail ada adam adele aditya adrian adriana adrien
    adrienne agata agnes agnieszka ahmad ahmed ahmet aidan aimee aisha ajay akash akira alain alan alana
    albert alberto albrecht alec alejandra alejandro aleksander aleksandra alena alessandra alessandro alex
    alexa alexander alexandra alexandre alexandru alexei alexis alfonso alfred alfredo ali alice alicia
    alina alison alistair allan allie allison alma almut alois alyssa amanda amar amber amelia amelie amina
    amir amit amrita amy ana anand anastasia anders andi andre andrea andreas andrei andrew andrey andrzej
    andré andrés andy angel angela angelika angelina angelo angie angus anika anil anita anja anke ankit ann
    anna anna-lena annabel annabelle annalena anne anne-marie annemarie annette annie annika anthea anthony
    antje antoine anton antonella antonia antonio anup anya ariana arianna ariel arjun armin arnaud arne
    arno arnold arthur artur arun ashish ashleigh ashley astrid audrey aurélie austin ava axel ayşe bailey
    barb barbara barry bart bastian beata beate beatrice beatriz becky belinda bella ben benedict benedikt
    benjamin benoît bernadette bernard bernd bernhard bert beth bethany betsy bettina betty beverly bianca
    bill billy birgit birte björn blair blake bob bobby bonnie boris brad bradley brady brandon bree brenda
    brendan brent brett brian brianna bridget brigitte britta brittany brooke bruce bruno bryan bryce
    burkhard caitlin caitlyn caleb callum calvin cameron camila camilla camille candace candice cara carina
    carl carla carlo carlos carlotta carly carmen carol carola carole carolin carolina caroline carolyn
    carrie carsten casey cassandra cassidy cassie catherine cathy cecilia cedric celeste celia cem chad
    chandler chantal charlene charles charlie charlotte chelsea chen cheryl chiara chloe chris christa
    christel christian christiane christie christina christine christoph christophe christopher christy
    chuck cindy claire clara clare claude claudia clay clayton clemens cliff clint clément cody cole colin
    colleen connie connor conor conrad constanze corey corinna cornelia cornelius cory courtney craig
    cristina crystal curtis cynthia cyril céline césar dagmar daisy dale damian damien damon dan dana daniel
    daniela daniele danielle danny daphne darcy daria darius darrell darren darryl dave david davide dawn
    dean deanna deb debbie deborah debra deepak deepika delia delphine denis denise dennis derek derrick
    desiree detlef devin devon diana diane diego dieter dietmar dina dirk divya dmitri dmitry dolores
    dominic dominik dominique don donald donna dora doreen doris dorothea dorothee dorothy doug douglas drew
    duane duncan dustin dwayne dylan eberhard ed eddie edgar edith eduardo edward edwin eileen elaine
    eleanor elena eleni eli elias elif elijah elin elisa elisabeth elise eliza elizabeth elke ella ellen
    ellie elliot elliott elodie elsa elsie emanuel emil emilia emilie emilio emily emma emmanuel emre enrico
    enrique eric erica erich erik erika erin ernest ernesto ernst erwin esteban esther ethan eugene eva evan
    eve evelyn ewa fabian fabienne fabio fabrice faisal farah fatih fatima federica federico felicia
    felicity felipe felix ferdinand fernanda fernando filip filipe filippo finn fiona flavia florence
    florian frances francesca francesco francine francis francisco frank frankie franz franziska françois
    frauke fred frederic frederick frederik friederike friedrich fritz frédéric gabby gabi gabriel gabriela
    gabriele gabriella gabrielle gaby gail gareth garrett gary gaurav gavin gemma gene genevieve geoff
    geoffrey georg george georgia georgina gerald gerd gerhard gerrit gianluca gianni gilbert gilles gillian
    gina giorgia giorgio giovanni gisela giulia giuseppe glen glenn gloria gordon grace graham grant greg
    gregor gregory greta gretchen gudrun guido guillaume gunnar gustavo guy gwen günter günther hailey hakan
    haley hamza hanna hannah hanne hannes hans harald harold harriet harry harsh hartmut harvey hassan
    hayden hayley hazel heather hector heidi heike heiko heiner heinrich heinz helen helena helene helga
    helge helmut hendrik henning henri henriette henrik henry herbert hermann hilary hillary hiroshi holger
    holly horst howard hubert hugh hugo hunter hussein hélène ian ibrahim ida ignacio igor ilka ilona ilya
    imogen imran ina ines inga inge ingo ingrid irene irina iris irmgard isaac isabel isabell isabella
    isabelle ismail ivan ivana ivy jack jackie jacky jaclyn jacob jacqueline jacques jade jaime jake jakob
    jakub jamal james jamie jan jana jane janelle janet janice janina janine jannik jared jasmin jasmine
    jason jasper javier jay jayne jean jean-luc jean-pierre jeanne jed jeff jeffrey jen jenn jenna jennie
    jennifer jenny jens jeremiah jeremy jeroen jerome jerry jess jesse jessica jessie jesús jill jim jimmy
    jiří jo joachim joakim joan joana joanna joanne jocelyn jochen jodi jodie jody joe joel joey johan
    johann johanna johannes john johnny jon jonah jonas jonathan jonny jordan jordi jorge jose josef joseph
    josephine josh joshua josie josé joy joyce joão juan juanita judith judy jules julia julian juliana
    juliane julie julien juliet juliette julio julius justin justine jutta jérôme jörg jörn jürgen kai
    kaitlin kaitlyn kamil kara karan kareem karen karim karin karina karl karla karolina karsten kat
    katarina katarzyna kate katelyn katerina katharina katharine katherine kathleen kathrin kathryn kathy
    katie katja katrin katrina katy kay kayla kaylee keira keith kelley kellie kelly kelsey ken kendall
    kendra kenneth kenny kent kerri kerry kerstin kevin khalid kieran kilian kim kimberly kira kiran kirk
    kirsten kirsty klaus konrad konstantin kris krishna krista kristen kristi kristian kristie kristin
    kristina kristine kristy krystal krystyna krzysztof kunal kurt kyle kylie lance lara larissa larry lars
    laura laurel lauren laurence laurent laurie lawrence lea leah leanne lee leigh leila lena lennart leo
    leon leonard leonardo leonhard leonie lesley leslie levi lewis liam lila lilian lillian lilly lily lina
    linda lindsay lindsey lionel lisa liz lizzie lloyd logan lois lorena lorenzo lori lorna lorraine lothar
    lotte louis louise luc luca lucas lucia lucie lucy ludwig luigi luis luisa luise luiz lukas luke lutz
    lydia lyndsey lynn lynne maciej mackenzie maddie maddy madeleine madeline madison magdalena maggie
    magnus maik maike maite maja malcolm mallory malte mandy manfred manish manon manuel manuela mara marc
    marcel marcela marcelo marcia marcin marco marcos marcus mareike marek maren margaret margit margot mari
    maria mariam marian mariana marianne marie marilyn marina mario marion marisa marissa marius marjorie
    mark marko markus marlene marlon marsha marshall marta martha martin martina marty marvin mary maryam
    maría mason massimo mateusz mathias mathieu matias mats matt matteo matthew matthias maureen maurice
    mauricio mauro max maxime maximilian maxwell maya mayank meagan meg megan meghan mehmet meike mel
    melanie melinda melissa melody melvin meredith merle mia micah michael michaela michal michał michel
    michele michelle mick miguel mikael mike mikhail mila milan miles mindy mira miranda mirco miriam mirjam
    mirko mitch mitchell mohamed mohammad mohammed mohit molly mona monica monika monique morgan moritz
    muhammad murat muriel mustafa myriam nadia nadine nadja nancy naomi natalia natalie natasha nate
    nathalie nathan naveen neal ned neha neil nele nell nelson niall nicholas nick nicky nico nicola nicolas
    nicole niels nigel nik nikhil nikita nikki niklas niko nikola nikolai nikolas nikolaus nils nina nitin
    noah noel noelle nolan nora norbert norman nuno octavia olaf olav ole olga oliver olivia olivier omar
    omer ondřej oscar oskar otto owen pablo paige pam pamela paola paolo parker pascal pat patrice patricia
    patrick patrik patty paul paula pauline paulo pavel paweł pedro peggy penelope penny perry pete peter
    petr petra phil philip philipp philippa philippe phillip phoebe pia pierce pierre pieter pietro piotr
    polly pooja pradeep prakash pranav prashant pratik preston priscilla priya priyanka quentin quinn
    rachael rachel rafael rafał rahul rainer raj rajesh rajiv ralf ralph ramesh ramon ramona randall randy
    raphael raquel rasmus ravi ray raymond raúl rebecca rebekah regina reid reiner reinhard reinhold renata
    renate renee rené renée rex rhiannon rhonda rhys ricarda ricardo riccardo rich richard rick ricky riley
    rishi rita rob robbie robert roberta roberto robin robyn rod rodney rodrigo roger rohan rohit roland
    rolf romain roman romy ron ronald ronnie ronny rory rosa rosalie rose rosemary rosie ross roxanne roy
    ruben ruby rudolf rudy rupert russ russell ruth ryan rémi rüdiger sabine sabrina sachin sadie sally
    salman salvatore sam samantha sami samir samira samuel sandeep sandra sandro sandy sanjay santiago sara
    sarah sascha sasha saskia saurabh savannah scott sean sebastian selena selina serena serge sergei sergey
    sergio seth shana shane shannon shari sharon shaun shauna shawn sheila shelby shelley shelly sheri
    sherry shirley shreya shruti sian siddharth siegfried sierra sigrid silke silvia silvio simon simone
    sina siobhan sneha sofia sofie sonia sonja sonya sophia sophie spencer stacey stacie stacy stan stanley
    stefan stefania stefanie stefano steffen steffi stella stephan stephanie stephen steve steven stewart
    stuart stéphane sue sumit sunil suresh susan susanna susanne susie suzanne suzie sven svenja sydney
    sylvain sylvia sylvie sébastien sören tabea tabitha takashi talia tamara tammy tanja tanya tara tariq
    tatiana tatjana taylor ted teresa teri terrence terri terry tess tessa thea theo theodore theresa
    therese thibault thierry thilo thomas thorben thorsten tiffany till tilman tim timo timothy tina tobias
    toby todd tom tomas tomasz tommy tomáš toni tony tonya torben tori torsten tracey tracy travis trent
    trevor tricia trisha tristan troy tyler tyson udo ulf uli ulla ulrich ulrike ursula uta ute uwe valentin
    valentina valeria valerie vanessa varun vera verena veronica veronika vicki vicky victor victoria vijay
    vikas vikram viktor vinay vince vincent viola violet virginia vishal vivek vivian viviana vivien vlad
    vladimir volker wade walter wanda warren wayne wei wendell wendy werner wesley whitney wiebke wilfried
    wilhelm will willem willi william willy winfried wojciech wolfgang wolfram xavier yann yasmin yolanda
    yuki yuri yusuf yves yvonne zac zach zachary zack zara zeynep zoe zoë álvaro александр александра
    алексей анастасия андрей анна виктор владимир дмитрий евгений екатерина елена иван игорь ирина максим
    мария михаил наталья николай олег ольга павел светлана сергей татьяна юлия юрий"""
)
